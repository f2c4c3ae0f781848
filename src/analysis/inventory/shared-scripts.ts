// Tackle's runner starts several scripts from one command: `node run.cjs <host> <script>...`.
import { dirname, join, normalize } from 'node:path';
import type { Launch } from '../../formats/shell/model';
import { RUNNER_FILE } from '../../platform/layout';
import type { Hook } from './model';

const byHook = new WeakMap<Hook, Hook[]>();

/** A hook, and for each script that it names to the runner, one that starts just that script. */
export function withSharedScripts(hook: Hook): Hook[] {
  const hooks = byHook.get(hook) ?? [
    hook,
    ...hook.launches
      .flatMap(launchesBy)
      .map((launch) => ({ ...hook, line: undefined, script: launch.script, launches: [launch] })),
  ];
  byHook.set(hook, hooks);
  return hooks;
}

function launchesBy(launch: Launch): Launch[] {
  const runner = launch.files.find(({ path }) => path.endsWith(normalize(RUNNER_FILE)));
  const [host, ...names] = runner ? launch.args.slice(launch.args.indexOf(runner.word) + 1) : [];
  if (!runner || !host) return [];
  return names.map((name) => {
    const path = join(dirname(runner.path), `${name.value ?? ''}.cjs`);
    const word = { ...name, value: path };
    const files = [{ ...runner, word, path }];
    return { ...launch, args: [word, host], files, script: path, scriptSpan: name.source.span };
  });
}
