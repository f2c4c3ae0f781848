import { Excerpt } from '../../formats/shell/excerpt';
import { launchesOfWords } from '../../formats/shell/launch';
import type { Launch, ParsedCommand, Shell, Word } from '../../formats/shell/model';
import { readLine } from '../../formats/shell/reader';

export type { Launch, Shell };

const PLACEHOLDER = /\$\{([\w.]+)\}/g;

/** Reads a command line without running any of it. */
export function launchesOf(command: string, shell: Shell): readonly Launch[] {
  return readLine(new Excerpt(command), shell).launches;
}

/** Reads a program and its arguments that are started with no shell. Only the host's `${NAME}` is filled in. */
export function readArguments(parts: readonly Excerpt[], shell: Shell): ParsedCommand {
  const words = parts.map((source) => wordOf(source, shell));
  const where = { folder: shell.folder, drifts: true };
  const launches = launchesOfWords(words, where, { decidesExit: true, captured: false, usesPath: true });
  return { launches, variables: words.flatMap(({ variables }) => variables), syntax: {} };
}

function wordOf(source: Excerpt, shell: Shell): Word {
  const variables = Array.from(source.text.matchAll(PLACEHOLDER), ({ 0: whole, 1: name = '', index }) => ({
    name,
    source: source.slice(index, index + whole.length),
    splits: false,
    hasFallback: false,
  }));
  const known = new Map(Object.entries({ ...shell.variables, HOME: '${HOME}' }));
  if (variables.some(({ name }) => known.get(name) === undefined)) return { source, variables };
  return {
    source,
    variables,
    value: source.text.replace(PLACEHOLDER, (_, name: string) => known.get(name) ?? ''),
  };
}
