import type { Rule } from '../rule';
import { fix, guess } from './support/fixes';
import { launchesIn, scriptsIn } from './support/launches';
import { commandSpan, isShared } from './support/table';

const BACKSLASH_PATH = /\w"?\\[\w.].*\.\w+"?$|^\.\\/;
const POSIX_ONLY = /^\s*(\[\[? |(if|for|while|until) .*; *(then|do) )/;
const CMD_VARIABLE = /%[A-Z_]{4,}%/;

export const windowsPortability: Rule = {
  id: 'windows-portability',
  *check(file) {
    const { gitBashOf, powerShellKey } = file.host.hookFacts;
    for (const hook of file.hooks.filter((each) => POSIX_ONLY.test(each.powerShellLine?.text ?? ''))) {
      const advice = gitBashOf
        ? 'Install Git for Windows'
        : powerShellKey
          ? `Add "${powerShellKey}"`
          : 'Move it to a script';
      const message = `PowerShell cannot read this, and ${file.host.title} runs it in PowerShell here. ${advice}.`;
      yield { severity: 'warning', isSuspect: true, span: commandSpan(hook), hooks: [hook], message };
    }
    if (!isShared(file)) return;
    const posix = file.hooks.find(
      ({ line, nodes }) => line && !nodes.windowsCommand && POSIX_ONLY.test(line.text),
    );
    if (powerShellKey && posix && !file.place.isBorrowed) {
      const message = `PowerShell cannot read this, and on Windows ${file.host.title} runs it in PowerShell. If anyone there shares this file, add "${powerShellKey}".`;
      yield { severity: 'info', span: commandSpan(posix), hooks: [posix], message };
    }
    if (!gitBashOf) return;
    for (const { hook, launch } of launchesIn(file)) {
      const operands = launch.interpreter && !launch.inline ? launch.args.slice(0, 1) : [];
      for (const { source } of hook.line ? [launch.name, ...operands] : []) {
        const problem = { severity: 'info', span: source.span, hooks: [hook] } as const;
        if (CMD_VARIABLE.test(source.text)) {
          yield {
            ...problem,
            message: 'Hooks do not run in cmd.exe, not even on Windows. Write a variable as $NAME.',
          };
        } else if (BACKSLASH_PATH.test(source.text)) {
          const fixes = fix(
            file,
            'Use forward slashes',
            source.replaceWith(source.text.replace(/\\+(?=[\w.])/g, '/')),
          );
          yield {
            ...problem,
            message: 'To the shell a backslash is an escape. Forward slashes work on every system.',
            fixes,
          };
        }
      }
    }
    // Once for a file is enough: those who write one such hook write them all that way.
    const direct = scriptsIn(file).find(({ launch, path }) => !launch.interpreter && path.endsWith('.sh'));
    if (!direct) return;
    const { hook, word } = direct;
    const message = `On Windows, a .sh file that is started by itself runs only where ${file.host.title} uses Git Bash. If anyone there shares this file, put bash before the path.`;
    const fixes = guess(
      file,
      'Run it with bash',
      hook.line && word.source.replaceWith(`bash ${word.source.text}`),
    );
    yield { severity: 'info', span: word.source.span, hooks: [hook], message, fixes };
  },
};
