import { extname } from 'node:path';
import { editFile } from '../../../platform/file-change';
import { lineEndOf } from '../../../platform/text';
import type { Fix, Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks } from './support/launches';
import { readScripts, type ScriptUse } from './support/scripts';

const INTERPRETERS: Partial<Record<string, string>> = {
  '.cjs': 'node',
  '.js': 'node',
  '.mjs': 'node',
  '.pl': 'perl',
  '.py': 'python3',
  '.rb': 'ruby',
  '.sh': 'bash',
};

export const scriptShebang: Rule = {
  id: 'script-shebang',
  *check(file, inventory) {
    // Git Bash, which runs hooks there, does not mind.
    if (inventory.environment.platform === 'win32') return;
    for (const use of readScripts(file, inventory.disk)) {
      const { hook, launch, script, word, path } = use;
      const startsWell = script.text.startsWith('#!');
      if (launch.interpreter || (startsWell && !script.bom)) continue;
      // A shell runs a file without a #! line as a shell script, which is fine if it is one.
      const mayBeShell = hook.line !== undefined && (INTERPRETERS[extname(path)] ?? 'bash') === 'bash';
      if (mayBeShell && !startsWell) continue;
      const [fault, advice] = startsWell
        ? ['has a byte order mark before its #! line', 'Save it as UTF-8 without one']
        : ['does not start with a #! line', 'Add one, or name the interpreter in the command'];
      const result = hook.line
        ? `so ${file.host.hookFacts.shell} reads it as a shell script`
        : 'so it cannot be started';
      yield {
        severity: mayBeShell ? 'warning' : 'error',
        span: word.source.span,
        hooks: [hook],
        message: `${shown(path, inventory)} ${fault}, ${result}.${mayBeShell ? '' : alsoBlocks(file, use, hook.line ? 2 : 1)} ${advice}.`,
        fixes: script.bom ? [] : addShebang(use),
      };
    }
  },
};

function addShebang({ script }: ScriptUse): Fix[] {
  const { path, text } = script;
  const interpreter = INTERPRETERS[extname(path)];
  if (!interpreter) return [];
  const blank = /^\s*(?=#!)/.exec(text)?.[0];
  const edit = blank
    ? { start: 0, end: blank.length, text: '' }
    : { start: 0, end: 0, text: `#!/usr/bin/env ${interpreter}${lineEndOf(text)}` };
  return [{ title: 'Start the script with a #! line', changes: [editFile(script, edit)] }];
}
