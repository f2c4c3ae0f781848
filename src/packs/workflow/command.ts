// Runs a project's command for an action, and keeps its output in the state folder.
import { stripVTControlCharacters } from 'node:util';
import type { Environment, Variables } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { projectRelative } from '../../platform/paths';
import { execute, type Execution } from '../../platform/processes/execute';
import { redact } from '../../platform/secrets/redact';
import { removeStateFile, writeStateFile } from '../../platform/state-folder';
import { singleQuoted, clip } from '../../platform/text';
import type { ActionOutcome, ActionContext } from './action';
import { ACTIONS, isBuiltIn, type ActionFacts } from './catalogue';
import { filesIn, workflowPath } from './state';
import { variablesFor } from './variables';

const DEFAULT_TIMEOUT = 60;
const MAX_OUTPUT_FILES = 50;
const TAIL_LINES = 30;
const TAIL_LENGTH = 2500;

export function runCommand(context: ActionContext, line: string, more: Variables = {}): Promise<Execution> {
  const variables = { ...variablesFor(context), ...more };
  const job = { program: line, folder: context.checkout, variables, timeoutMs: timeoutOf(context) };
  return execute({ ...job, keeps: 'end', isMarked: true }, context.signal);
}

export function timeoutOf({ name, settings }: ActionContext): number {
  const facts: ActionFacts | undefined = isBuiltIn(name) ? ACTIONS[name] : undefined;
  return 1000 * (settings.config.actions.get(name)?.timeout ?? facts?.timeout ?? DEFAULT_TIMEOUT);
}

/** `what` begins the message. The output of a failure is kept, and its end is the detail. */
export function outcomeOf(context: ActionContext, what: string, execution: Execution): ActionOutcome {
  if (execution.exitCode === 0) return { status: 'success', message: `${what} passed.` };
  const output = outputOf(execution);
  const file = output.trim() && keepOutput(context, output);
  return {
    status: 'failed',
    message: `${what} ${execution.terminationReason ?? `exited with ${String(execution.exitCode)}`}.${file ? ` The output is in ${file}.` : ''}`,
    detail: tailOf(output),
  };
}

export function outputOf({ stdout, stderr }: Execution): string {
  return stripVTControlCharacters([stdout, stderr].filter(Boolean).join('\n'));
}

export function tailOf(output: string): string {
  // Redacted before it is cut, so that the cut leaves no half of a secret.
  const lines = redact(output.trimEnd().slice(-20 * TAIL_LENGTH)).split(/\r?\n/);
  return lines
    .filter((line) => line.trim())
    .slice(-TAIL_LINES)
    .join('\n')
    .slice(-TAIL_LENGTH);
}

/** Keeps it redacted. Returns the file, relative to the project. Its name is one that redaction leaves alone. */
export function keepOutput({ project, name }: ActionContext, output: string): string | undefined {
  const path = workflowPath(project, 'output', `${Date.now()}.${clip(name, 40).replace(/[^a-z-]/g, '')}.log`);
  return attempt(() => {
    writeStateFile(project, path, redact(output));
    for (const old of filesIn(project, 'output', '.log').slice(0, -MAX_OUTPUT_FILES))
      removeStateFile(project, old);
    return projectRelative(project, path);
  });
}

/** Paths for a command line: each is one word, and never an option. */
export function quoted(paths: readonly string[], { platform }: Environment): string {
  const quote = platform === 'win32' ? (word: string) => `"${word}"` : singleQuoted;
  const words = paths.map((path) => (path.startsWith('-') ? `./${path}` : path));
  return words.map((word) => (/^[\w./@+-]+$/.test(word) ? word : quote(word))).join(' ');
}
