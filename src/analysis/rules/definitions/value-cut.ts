import { membersOf } from '../../../formats/tree';
import { fieldsOf } from '../../inventory/fields';
import { definitionRule } from './definition-rule';
import { folded, linesOf, replaceFix } from './edits';

export const valueCut = definitionRule('value-cut', function* (file) {
  const { text } = file.source;
  const { keys } = file.host.definitionFacts[file.kind];
  for (const { key, value } of membersOf(fieldsOf(file))) {
    if (keys.get(key)?.valueType !== 'prose' || value.type !== 'scalar') continue;
    const { end } = linesOf(text, value);
    const written = text.slice(value.start, end).trimEnd();
    const comment = text.slice(value.end, end).trim();
    if (!comment.startsWith('#') || /^["'|>*&!]/.test(written)) continue;
    const span = { start: value.start, end: value.start + written.length };
    const quoted = JSON.stringify(folded(written));
    yield {
      severity: 'warning',
      isSuspect: true,
      span: { start: span.end - comment.length, end: span.end },
      message: `A # starts a comment, so ${file.host.title} cuts ${key} off there. Put the value in quotes.`,
      // After "# ", it may really be a comment.
      fixes: [
        { ...replaceFix(file, 'Put the value in quotes', span, quoted), needsReview: /^#\s/.test(comment) },
      ],
    };
  }
});
