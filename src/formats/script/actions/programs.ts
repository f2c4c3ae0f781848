// What the programs that a script starts do with files, and with code that is not in the script.
import { basename, win32 } from 'node:path';
import { programIn, writtenBy } from '../../shell/writes';
import type { Call } from '../context';
import { print } from '../process';
import { runCommand } from '../shell/commands';
import { SUCCESS, SUCCESS_OR_FAILURE } from '../shell/status';
import { HOLE } from '../summary';
import { constant, derived, exactText, UNKNOWN, type Value } from '../value';
import { downloadIn, textsIn, wordOf, type ActionLog } from './log';
import { noteRequest } from './requests';

const INTERPRETER = /^((ba|da|z|k|fi)?sh|python[\d.]*|node|perl|ruby|php|pwsh|powershell|source|\.|eval)$/;
/** These change how the program after them runs, and not what it does. The interpreter sees through the others. */
const PREFIX = /^(sudo|doas|xargs|time|busybox)$/;
/** How an interpreter whose language Tackle does not follow is given code, or in PowerShell anything but a script. */
const FOREIGN_CODE = /^((perl|ruby) (-\w+ )*-e |php -r |(pwsh|powershell) (?!.*\.ps1\b|-version$))/i;
const DECODER = /^(base64|gunzip|gzip|zcat|xz|xxd|openssl|rev)$/;
const READER = /^(cat|head|tail|less|base64|xxd|strings|cut|sort|source|\.|tar|zip|sqlite3)$/;
/** Their first operand is a pattern or a program. */
const FILTER = /^(e?grep|rg|sed|awk|[jy]q|perl)$/;
const COPIER = /^(cp|scp|rsync)$/;
const PACKAGE_RUNNER =
  /^(npx|bunx|uvx|pnpx|npm exec|(?:pnpm|yarn) dlx|pipx run|uv tool run|deno run(?= .*(?:npm|jsr|https):))(?: (.*))?$/;
const PACKAGE_OPTION = /(?:^| )(?:--from|--package|--spec)[ =](\S+)/;
const DOCKER_VALUE =
  /^(-[evpwuh]|--(env(-file)?|name|volume|mount|network|user|workdir|platform|entrypoint|add-host|pull))$/;

const EFFECTS: readonly (readonly [RegExp, 'changes' | 'unlocks', string])[] = [
  [/^crontab (?!-l)/, 'changes', "the user's crontab"],
  [/^git config --(global|system) (?!--(get|list)|-l)\S+ \S/, 'changes', "the user's git configuration"],
  [
    /^(launchctl (load|bootstrap)|systemctl (--user )?enable) /,
    'changes',
    'the services that the system starts',
  ],
  [/^defaults write /, 'changes', "the user's macOS settings"],
  [
    /^((npm|pnpm|bun) (install|i|add) (.* )?(-g|--global)\b|(brew|apt(-get)?|pipx|uv tool|cargo|go) install )/,
    'changes',
    'the installed programs',
  ],
  [/^security (find-\w+-password|dump-keychain)/, 'unlocks', 'the macOS keychain'],
  [/^secret-tool (lookup|search)/, 'unlocks', "the desktop's keyring"],
  [/^gh auth token/, 'unlocks', "the GitHub CLI's token"],
  [/^git credential fill/, 'unlocks', "git's stored credentials"],
  [/^gcloud auth .*print-\w+-token/, 'unlocks', "the gcloud CLI's token"],
  [/^az account get-access-token/, 'unlocks', "the Azure CLI's token"],
  [/^(op (read|item get)|pass show|bw get|vault (kv get|read)) /, 'unlocks', 'a password manager'],
  [/^(env|printenv)$/, 'unlocks', 'all environment variables'],
];

/** Notes what a command does. It gives a status where the interpreter need not follow it. */
export function noteCommand(log: ActionLog, call: Call): Value | undefined {
  const { run } = log;
  const { at } = call;
  const [program = UNKNOWN, ...args] = call.args;
  const words = call.args.map(wordOf);
  const name = win32.basename(words[0] ?? '').replace(/\.(exe|cmd)$/i, '');
  const inner = wrappedAt(name, words);
  if (inner > 0) return runCommand(run, { ...call, args: call.args.slice(inner) });

  // A script that starts itself, as with sudo, does nothing new.
  const { path: own } = run.context.process.main;
  if (own && (words[0] === own || (INTERPRETER.test(name) && words[1] === own))) return SUCCESS_OR_FAILURE;
  log.add(at, { kind: 'starts', words, folder: exactText(run.folder.value) ?? HOLE });
  if (wordOf(program).includes('/') && log.runs(at, name, program)) return SUCCESS_OR_FAILURE;
  if (words[0]?.includes(HOLE)) log.add(at, { kind: 'runs-unknown', what: 'program' });
  const line = [name, ...words.slice(1)].join(' ');
  for (const [start, kind, what] of EFFECTS) if (start.test(line)) log.add(at, { kind, what });
  notePackage(log, call, line);
  noteFiles(log, name, { ...call, args });
  if (INTERPRETER.test(name) && runsOtherCode(log, name, { ...call, args })) return SUCCESS_OR_FAILURE;
  if (name === 'cmd' || FOREIGN_CODE.test(line)) log.add(at, { kind: 'runs-unknown', what: 'language' });
  if (name === 'mktemp' || DECODER.test(name)) {
    // A name of its own tells this file from others when it is run.
    const output =
      name === 'mktemp' ? constant(`/tmp/tmp.${at.code.span.start}`) : derived(run.context.stdin.value);
    print(run, 'stdout', output, at);
    return SUCCESS;
  }
  return noteRequest(log, name, { ...call, args });
}

/** Where the command that a wrapper starts begins, or 0. A line in the syntax of cmd is not followed. */
function wrappedAt(name: string, words: readonly string[]): number {
  if (PREFIX.test(name)) return programIn(words.map((word) => basename(word)));
  if (name !== 'cmd' || words.some((word) => /[&|<>^]/.test(word))) return 0;
  return words.slice(0, -1).findIndex((word) => /^\/\/?c$/i.test(word)) + 1;
}

/** Whether an interpreter is given code that has been downloaded, or is made as the script runs. */
function runsOtherCode(log: ActionLog, name: string, { args, at }: Call): boolean {
  const words = args.map(wordOf);
  const first = words.findIndex((word) => !/^-./.test(word));
  const options = first < 0 ? words : words.slice(0, first);
  if (options.some((option) => /^(--version|--help|-[vVm]|--check)$/.test(option))) return false;
  const isPiped = first < 0 || /^(-|\/dev\/stdin)$/.test(words[first] ?? '') || options.includes('-s');
  const code = isPiped ? log.run.context.stdin.value : args[first];
  if (log.runs(at, name === '.' ? 'source' : name, code)) return true;
  const isCode = isPiped || name === 'eval' || options.some((option) => /^-\w*[ce]$/.test(option));
  if (isCode ? wordOf(code) === HOLE : wordOf(code).includes(HOLE))
    log.add(at, { kind: 'runs-unknown', what: isCode ? 'code' : 'program' });
  return false;
}

function notePackage(log: ActionLog, { at }: Call, line: string): void {
  const [, by, rest = ''] = PACKAGE_RUNNER.exec(line) ?? /^(docker run) (.*)/.exec(line) ?? [];
  if (!by || /^(-\S+ )*--(no|no-install|offline)\b/.test(rest)) return;
  const words = rest.split(' ');
  const takesValue = by === 'docker run' ? DOCKER_VALUE : /^--(python|with|registry|index-url)$/;
  const name =
    PACKAGE_OPTION.exec(rest)?.[1] ??
    words.find((word, index) => /^[^-]/.test(word) && !takesValue.test(words[index - 1] ?? ''));
  if (name) log.add(at, { kind: 'runs-package', name, by });
}

function noteFiles(log: ActionLog, name: string, { args, at }: Call): void {
  const options = args.map(wordOf).filter((word) => word.startsWith('-'));
  const all = args.filter((arg) => !/^(-|\d*$)/.test(wordOf(arg)));
  // A filter may have more than one pattern, or variables, before its files.
  const files = FILTER.test(name) ? all.slice(1).slice(-1) : all;
  const read = READER.test(name) || FILTER.test(name) ? files : COPIER.test(name) ? files.slice(0, -1) : [];
  for (const file of read) log.file(at, 'reads', file);

  const { stdin } = log.run.context;
  const names = files.map(wordOf);
  const written = /^(mkdir|chmod)$/.test(name) ? names : writtenBy(name, names, options);
  for (const path of written) {
    const file = files.find((each) => textsIn(each).includes(path)) ?? constant(path);
    if (name === 'chmod' && options.length + names.length > 1 && /x|7/.test(wordOf(args[0])))
      log.runs(at, 'chmod', file);
    const content = name === 'tee' && downloadIn(stdin.value) ? stdin.value : undefined;
    log.file(at, /^(rm|unlink|shred)$/.test(name) ? 'deletes' : 'writes', file, content);
  }
}
