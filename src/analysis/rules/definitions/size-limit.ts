import { MAX_NESTING } from '../../../formats/tree';
import { factsOf, maxBytesOf } from '../../inventory/fields';
import { definitionRule, firstLine, nounFor } from './definition-rule';

export const sizeLimit = definitionRule('size-limit', function* (file) {
  const { problem, tooDeep } = file.frontmatter;
  const dropped = `${file.host.title} drops this ${nounFor(file)}`;
  if (file.source.bytes.length > maxBytesOf(file)) {
    const message = `${dropped}: the file is over 1 MB. Move most of it to files that it links to.`;
    yield { severity: 'error', span: firstLine(file), message };
  } else if (problem?.cause === 'size' && factsOf(file).schema) {
    const message = `Tackle does not check this frontmatter: ${problem.message}.`;
    yield { severity: 'warning', span: problem, message };
  } else if (problem?.cause === 'size') {
    yield {
      severity: 'error',
      span: problem,
      message: `${dropped} for its frontmatter: ${problem.message}. Shorten it.`,
    };
  } else if (tooDeep) {
    const message = `Tackle does not check this value: it nests deeper than the limit of ${MAX_NESTING} levels.`;
    yield { severity: 'warning', span: tooDeep, message };
  }
});
