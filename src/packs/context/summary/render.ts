import { clip, count, oneLine } from '../../../platform/text';
import type { CoreModule, ProjectSummary, FileCount } from './summarise';

const MAX_NAME_LENGTH = 120;
const MODULES_HEADING = 'Main modules (and how many files import them), with their main symbols:\n';
const NOTES = {
  current: '',
  indexing: ' Indexing goes on in the background, so this may be incomplete.',
  unchecked: ' The index was not brought up to date, so this may be incomplete.',
};

/** Whole lines, the most useful first, for as long as they fit. */
export function renderSummary(summary: ProjectSummary, state: keyof typeof NOTES, maxLength: number): string {
  const { files, isPartial, languages, folders, entryPoints, modules } = summary;
  if (files === 0 && !isPartial) return '';
  const size = files === 0 ? 'not counted yet' : `${isPartial ? 'at least ' : ''}${count(files, 'file')}`;
  const lines = [
    `Codebase overview: ${size}.${NOTES[state]}`,
    ...labelled('Languages', counted(languages)),
    ...labelled('Folders', counted(folders)),
    ...labelled('Entry points', entryPoints.map(shown)),
    ...modules.map((module, index) => (index === 0 ? MODULES_HEADING : '') + moduleLine(module, summary)),
  ];
  while (lines.length > 0 && lines.join('\n').length > maxLength) lines.pop();
  return lines.join('\n');
}

/** An unfinished index has the order about right, but not the numbers. */
function moduleLine({ path, dependents, exports }: CoreModule, { finishedAt }: ProjectSummary): string {
  const names = exports.map(shown).join(', ');
  return `- ${shown(path)}${finishedAt && dependents > 0 ? ` (${dependents})` : ''}${names && `: ${names}`}`;
}

function labelled(label: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${label}: ${items.join(', ')}`] : [];
}

function counted(tally: FileCount): string[] {
  return tally.map(([name, files]) => `${shown(name)} (${files})`);
}

/** Names come from the project, and must not pass for lines of Tackle's own. */
function shown(name: string): string {
  return clip(oneLine(name), MAX_NAME_LENGTH);
}
