import { isUtf8 } from 'node:buffer';
import { definitionRule, firstLine, lossOf } from './definition-rule';

export const fileEncoding = definitionRule('file-encoding', function* (file) {
  const {
    host,
    source,
    frontmatter: { problem },
  } = file;
  if (problem?.cause === 'encoding') {
    const advice = source.bom === 'utf-8' ? 'without a byte order mark' : 'with LF or CRLF line ends';
    const message = `${lossOf(file)}: ${problem.message}. Save it as UTF-8, ${advice}.`;
    yield { severity: 'error', span: firstLine(file), message };
  } else if (!source.bom?.startsWith('utf-16') && !isUtf8(source.bytes)) {
    const start = Math.max(0, source.text.indexOf('\ufffd'));
    const message = `This file is not UTF-8, but ${host.title} reads it as that, so the model sees garbled characters. Save it as UTF-8.`;
    yield { severity: 'warning', span: { start, end: start + 1 }, message };
  }
});
