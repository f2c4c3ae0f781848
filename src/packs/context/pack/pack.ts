import { posix } from 'node:path';
import { grouped } from '../../../platform/grouped';
import { oneLine } from '../../../platform/text';
import { isWithin } from '../files/kinds';
import type { Index } from '../store/update';
import { byRelevance, byUse, type RankedSymbol } from './importance';
import { tokensIn, tokensInLines } from './tokens';
import { directoryTree } from './tree';

/** The tree may take this much of the budget, or more if the signatures leave it. */
const TREE_SHARE = 0.3;
const [TREE_HEADING, SIGNATURES_HEADING] = ['# Tree', '# Signatures'];

/** A file or folder of the project, `''` for all of it, or a question. */
export type PackTarget = { readonly path: string } | { readonly question: string };

export interface ContextPack {
  readonly text: string;
  /** Estimated, and never above the budget. */
  readonly tokens: number;
  /** Those whose signatures are in the text. */
  readonly files: readonly string[];
}

/** The directory tree and the signatures that matter most. */
export async function pack(index: Index, subject: PackTarget, budget: number): Promise<ContextPack> {
  const path = 'path' in subject ? subject.path : '';
  const entries = index.entries.filter((entry) => isWithin(path, entry.path));
  const candidates = 'path' in subject ? byUse(index, entries) : await byRelevance(index, subject.question);
  const paths =
    'path' in subject
      ? entries.map((entry) => entry.path)
      : [...new Set(candidates.map(({ file }) => file))].sort();
  if (paths.length === 0) return { text: '', tokens: 0, files: [] };

  const folder = paths[0] === path ? posix.dirname(path) : path;
  const treeWithin = (room: number): string[] => {
    const root = folder === '' || folder === '.' ? '' : `${folder}/`;
    const lines = directoryTree(paths, root, (each) => tokensInLines([TREE_HEADING, ...each]) <= room);
    return lines.length > 0 ? [TREE_HEADING, ...lines] : [];
  };
  const chosen = choose(
    candidates,
    budget - tokensInLines([...treeWithin(budget * TREE_SHARE), SIGNATURES_HEADING]),
  );
  const byFile = grouped(chosen, ({ file }) => [file]);
  const blocks = [...byFile].flatMap(([file, own]) => [
    oneLine(file),
    ...own.sort((a, b) => a.symbol.line - b.symbol.line).map(lineOf),
  ]);
  const signatures = blocks.length > 0 ? [SIGNATURES_HEADING, ...blocks] : [];
  const text = [...treeWithin(budget - tokensInLines(signatures)), ...signatures]
    .map((line) => `${line}\n`)
    .join('');
  return { text, tokens: tokensIn(text), files: [...byFile.keys()] };
}

function choose(candidates: readonly RankedSymbol[], budget: number): RankedSymbol[] {
  const files = new Set<string>();
  let room = budget;
  return candidates
    .toSorted((a, b) => b.worth - a.worth)
    .filter((candidate) => {
      if (room < 10) return false;
      const cost = tokensInLines([
        lineOf(candidate),
        ...(files.has(candidate.file) ? [] : [oneLine(candidate.file)]),
      ]);
      if (cost > room) return false;
      room -= cost;
      files.add(candidate.file);
      return true;
    });
}

/** A member names its class, which may not have made it into the pack. */
function lineOf({ symbol: { line, owner, signature } }: RankedSymbol): string {
  return `  ${line} ${owner && !signature.includes(owner) ? `${owner}: ` : ''}${signature}`;
}
