import { join } from 'node:path';
import { MAX_COMPLEXITY } from '../../../formats/code/complexity';
import { isExport } from '../../../formats/code/outline';
import { MEGABYTE } from '../../../platform/disk';
import { isDeclaration, isHeader } from '../files/kinds';
import type { Reason } from '../files/left-out';
import { isBinary, statOf, whyNoFile } from '../files/read';
import { windowsOf } from '../files/windows';
import { symbolsOf, type IndexEntry } from '../store/entry';
import { secretsIn } from './secrets';

export interface Observation {
  readonly kind: 'complexity' | 'untested' | 'secret' | 'undocumented';
  readonly severity: 'high' | 'medium' | 'low';
  readonly file: string;
  readonly line: number;
  readonly symbol?: string;
  readonly message: string;
  /** What tells it from others of its kind in the file. It is only ever hashed. */
  readonly identity: string;
}

const MAX_AUDITED_BYTES = 1024 * MEGABYTE;
const FOR_TOOLS = /\.(?:config\.\w+|sh|bash)$|(?:^|\/)(?:setup\.py$|build\.rs$|migrations\/|\.)/;

/**
 * The secrets in a file, or why it was not read. It reads the file itself, since the index holds no secret and skips
 * the files most likely to have one.
 */
export function secrets(project: string, file: string): Observation[] | Reason {
  const size = statOf(project, file)?.size;
  if (size === undefined) return whyNoFile(project, file) ?? 'missing';
  // Where windows overlap, the later one has more of what follows a line.
  const byLine = new Map<number, Observation>();
  try {
    let isFirst = true;
    for (const { text, linesBefore } of windowsOf(join(project, file))) {
      if (isFirst && isBinary(text)) return 'binary';
      if (size > MAX_AUDITED_BYTES) return 'too-large';
      isFirst = false;
      for (const secret of secretsAt(file, text))
        byLine.set(secret.line + linesBefore, { ...secret, line: secret.line + linesBefore });
    }
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) return 'unreadable';
    throw error;
  }
  return [...byLine.values()];
}

function secretsAt(file: string, text: string): Observation[] {
  const found = secretsIn(file, text);
  const lines = found.length > 0 ? text.split('\n') : [];
  return found.map(({ line, kind }) => ({
    kind: 'secret',
    severity: 'high',
    file,
    line,
    message: `This looks like a secret (${kind}). Keep it out of the repository, and replace it if it was ever pushed.`,
    // A slice would keep its whole window in memory.
    identity: structuredClone(
      `${lines[line - 1]?.trim() ?? ''}${kind === 'private key' ? (lines[line + 1] ?? '') : ''}`,
    ),
  }));
}

export function complexity({ path, complexFunctions }: IndexEntry): Observation[] {
  return complexFunctions.map(({ line, complexity, symbol }) => ({
    kind: 'complexity',
    severity: complexity > 2 * MAX_COMPLEXITY ? 'high' : 'medium',
    file: path,
    line,
    symbol,
    message: `${symbol ?? 'This function'} has a cyclomatic complexity of ${complexity}; the limit is ${MAX_COMPLEXITY}.`,
    identity: symbol ?? '',
  }));
}

export function untested(entry: IndexEntry, reached: ReadonlySet<string>): Observation[] {
  const { path } = entry;
  const first = symbolsOf(entry).find(({ kind }) => kind === 'function');
  const hasNothingToTest = isDeclaration(path) || isHeader(path) || FOR_TOOLS.test(path);
  if (!first || hasNothingToTest || reached.has(path)) return [];
  const message = 'No test is named after this file or imports it, even through other files.';
  return [
    {
      kind: 'untested',
      severity: 'medium',
      file: path,
      line: first.line,
      symbol: first.name,
      message,
      identity: '',
    },
  ];
}

export function undocumented(entry: IndexEntry): Observation[] {
  const exports = symbolsOf(entry).filter((symbol) => isExport(symbol) && symbol.kind !== 'module');
  // One comment serves all overloads of a name.
  const settled = new Set(exports.filter(({ isDocumented }) => isDocumented).map(({ name }) => name));
  return exports
    .filter(({ name }) => !settled.has(name) && settled.add(name))
    .map(({ name, line }) => ({
      kind: 'undocumented',
      severity: 'low',
      file: entry.path,
      line,
      symbol: name,
      message: `${name} is exported without a comment.`,
      identity: name,
    }));
}
