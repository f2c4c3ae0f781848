import { invisibleText, unrenderedText, type HiddenText } from '../../../formats/hidden-text';
import { perContent } from '../../../platform/disk';
import { editFile } from '../../../platform/file-change';
import { hiddenInWords, isCovert } from '../../abilities/text';
import type { Problem, Rule } from '../rule';

const MAX_PROBLEMS = 20;

const hiddenIn = perContent(({ text, path }): HiddenText[] => [
  ...invisibleText(text),
  ...(path.endsWith('.md') ? unrenderedText(text) : []).filter(isCovert),
]);

export const hiddenText: Rule = {
  id: 'hidden-text',
  check: ({ source }) =>
    hiddenIn(source)
      .slice(0, MAX_PROBLEMS)
      .map(({ start, end, ...hidden }): Problem => ({
        severity: 'warning',
        span: { start, end },
        message: `Hidden text, which the model gets and a reader does not see. ${hiddenInWords(hidden)}`,
        fixes: [
          {
            title: 'Remove the hidden text',
            changes: [editFile(source, { start, end, text: '' })],
            needsReview: true,
          },
        ],
      })),
};
