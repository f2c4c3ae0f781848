import { definitionRule } from './definition-rule';
import { replaceFix } from './edits';

export const frontmatterCut = definitionRule('frontmatter-cut', function* (file) {
  const { cutOff } = file.frontmatter;
  if (!cutOff) return;
  const mended = file.source.text.slice(cutOff.start, cutOff.end).replace(/-{3,}/g, '—');
  yield {
    severity: 'error',
    span: { start: cutOff.start, end: cutOff.start + '---'.length },
    message: `Three dashes end the frontmatter, even in quotes or a comment, and ${file.host.title} loses the rest of it. Write them another way.`,
    fixes: [{ ...replaceFix(file, 'Change --- to —', cutOff, mended), needsReview: true }],
  };
});
