// Runs the scripts of one event together, and gives the host one answer. It is a bundle of its own.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { asFields, type Fields } from '../../platform/unknown';
import { recordFailure } from '../../sessions/activity/failures';
import { joinAnswers } from './answers';
import { shared, type Group } from './group';
import { readInput, writeAnswer } from './stdio';

const SHIPPED_HELPERS = /^function (loadRuntime|noticeOnce)\(.*\r?\n([ \t].*\r?\n|\r?\n)*\}/gm;
/** An edited script that has one of these may read the input, print or exit by itself. */
const REACHES_OUTSIDE = /\b(process|console|globalThis)\.|\b(require|import)\(/;
/** Longer than any host waits. */
const TIMEOUT_MS = 120_000;

export interface Job {
  readonly scripts: readonly string[];
  readonly host: string;
  readonly project: string;
  /** Where the caller has read it already. */
  readonly input?: string;
}

/** A script that is gone, or that fails, does not cost the others their say. */
export async function run({ scripts, host, project, input }: Job): Promise<void> {
  const answers: Fields[] = [];
  const pending: Promise<void>[] = [];
  const group: Group = (shared.tackleGroup = {
    saidLength: 0,
    input: input === undefined ? new Promise((done) => done(readInput())) : Promise.resolve(input),
    add(answer) {
      const place = pending.length;
      const keep = (fields: Fields = {}): void => {
        answers[place] = fields;
        group.saidLength += JSON.stringify(fields).length;
      };
      pending.push(answer.then(keep));
    },
  });
  // Each script notes for itself that the input could not be read.
  await group.input.catch(() => undefined);
  // A script whose part of the runtime is damaged prints its answer.
  console.log = (text: string) => group.add(Promise.resolve(parseAnswer(text)));
  for (const script of scripts) {
    const source = attempt(() => readFileSync(script, 'utf8'));
    if (source === undefined) continue;
    const noteFailure = (error: unknown): undefined => {
      if (!currentEnvironment().variables.TACKLE_PROBE)
        attempt(() => recordFailure(project, basename(script), error));
    };
    process.argv = [process.execPath, script, host, project];
    try {
      if (REACHES_OUTSIDE.test(source.replace(SHIPPED_HELPERS, '')))
        group.add(runApart(process.argv.slice(1), group).catch(noteFailure));
      else createRequire(script)(script);
    } catch (error) {
      noteFailure(error);
    }
  }
  await Promise.race([Promise.all(pending), new Promise((done) => process.once('beforeExit', done))]);
  writeAnswer(joinAnswers(answers, group.event));
}

async function runApart(args: readonly string[], { input }: Group): Promise<Fields> {
  const { execute } = await import('../../platform/processes/execute');
  const { variables } = currentEnvironment();
  const job = { program: process.execPath, args, folder: process.cwd(), variables, stdin: await input };
  const { stdout } = await execute({ ...job, timeoutMs: TIMEOUT_MS });
  return parseAnswer(stdout);
}

function parseAnswer(text: string): Fields {
  return asFields(attempt((): unknown => JSON.parse(text)));
}
