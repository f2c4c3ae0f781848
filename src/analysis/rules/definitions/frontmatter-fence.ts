import { parseFrontmatter, type Loss } from '../../../formats/frontmatter';
import { editFile } from '../../../platform/file-change';
import { lineEndOf } from '../../../platform/text';
import type { Definition } from '../../inventory/model';
import type { Fix } from '../rule';
import { definitionRule, lossOf } from './definition-rule';
import { replaceFix } from './edits';

/** The opening fence, then lines that start with a key or belong to the one above. */
const FENCE_AND_KEYS = /^.*\r?\n(?:\s*\n)?(?:(?:[\w-]+:|[ \t]+\S|- ).*(?:\r?\n|$))*/;

export const frontmatterFence = definitionRule('frontmatter-fence', function* (file) {
  const { problem } = file.frontmatter;
  const fix = problem && fixFor(file, problem);
  if (!fix) return;
  const message = `${lossOf(file)}: ${problem.message}. ${fix.title}.`;
  yield { severity: 'error', span: problem, message, fixes: [fix] };
});

function fixFor(file: Definition, problem: Loss): Fix | undefined {
  switch (problem.cause) {
    case 'preamble':
      return movePreamble(file, problem.start);
    case 'opening':
      return replaceFix(file, 'Open the frontmatter with ---', problem, '---');
    case 'unclosed':
      return closeFrontmatter(file);
    default:
      return undefined;
  }
}

function movePreamble(file: Definition, start: number): Fix {
  const { text } = file.source;
  const preamble = text.slice(0, start).trim();
  const removal = { start: 0, end: start, text: '' };
  if (preamble === '')
    return { title: 'Remove the blank space before it', changes: [editFile(file.source, removal)] };
  const end = start + (parseFrontmatter(text.slice(start)).block?.end ?? text.length - start);
  const insertion = { start: end, end, text: lineEndOf(text) + preamble };
  return {
    title: 'Move what is above the frontmatter below it',
    changes: [editFile(file.source, removal, insertion)],
  };
}

function closeFrontmatter(file: Definition): Fix {
  const { text } = file.source;
  const end = FENCE_AND_KEYS.exec(text)?.[0].trimEnd().length ?? 0;
  const fix = replaceFix(file, 'Add --- below the last key', { start: end, end }, `${lineEndOf(text)}---`);
  return { ...fix, needsReview: true };
}
