// The programs that use the network.
import { basename } from 'node:path';
import type { Call } from '../context';
import { print } from '../process';
import { SUCCESS_OR_FAILURE } from '../shell/status';
import { constant, UNKNOWN, type Value } from '../value';
import { wordOf, type ActionLog } from './log';

interface Client {
  /** The options that take a value, and of those the ones for a body and for the file to save to. */
  readonly valued: RegExp;
  readonly body: RegExp;
  readonly output: RegExp;
  /** Whether it names the file after the address, given these words. */
  keepsName(line: string): boolean;
}

const CURL: Client = {
  valued:
    /^(-[a-zA-Z]*[AbcCdDeEFHKmoruTwxXyYz]|--(data[\w-]*|json|form[\w-]*|upload-file|output[\w-]*|header|request|user[\w-]*|max-\w+|connect-\w+|retry(-delay|-max-time)?|proto[\w-]*|write-out|cookie[\w-]*|cacert|cert|key|proxy|resolve|config|referer|dump-header|unix-socket|noproxy))$/,
  body: /^(-[a-zA-Z]*[dFT]|--(data[\w-]*|json|form[\w-]*|upload-file))$/,
  output: /^(-[a-zA-Z]*o|--output)$/,
  keepsName: (line) => / (-[a-zA-Z]*O[a-zA-Z]*|--remote-name) /.test(line),
};

const WGET: Client = {
  valued: /^(-[a-zA-Z]*[OoPTtU]|--(header|(post|body)-(data|file)|output-document|timeout|tries|method))$/,
  body: /^--(post|body)-(data|file)$/,
  output: /^(-[a-zA-Z]*O|--output-document)$/,
  keepsName: (line) => !/ (-[a-zA-Z]*O|--output-document|--spider)/.test(line),
};

/** Programs that choose the address themselves, by the start of their command lines. */
const SERVICES: readonly (readonly [RegExp, string])[] = [
  [/^git( -[Cc] \S+| --\S+)* (clone|fetch|pull|push|ls-remote)\b/, 'a git remote'],
  [
    /^gh (api|pr|issue|repo|run|release|gist|search|workflow|label|project|secret|auth (status|login))\b/,
    'GitHub',
  ],
  [
    /^((npm|pnpm|yarn|bun) (install|i|ci|add|update|view|info|outdated|audit|publish)|(pip[\d.]*|python[\d.]* -m pip|uv pip|uv tool|pipx|cargo|go|gem|brew|apt(-get)?) install|uv (sync|add))( |$)/,
    'a package registry',
  ],
  [/^docker (pull|push|login) /, 'a container registry'],
  [/^(aws|az|gcloud|gsutil|bq) (?!config|version|account show|-)/, 'a cloud provider'],
];

const URL_START = /^(https?|wss?|ftp|ssh|git):\/\//;
const HOST = /^([\w.-]+@)?(localhost|[\w-]+(\.[\w-]+)+)([:/]|$)/;

/** Notes what a program does on the network. It gives a status where that is all there is to follow. */
export function noteRequest(log: ActionLog, name: string, call: Call): Value | undefined {
  const { args, at } = call;
  if (name === 'curl' || name === 'wget') return transfer(log, name, name === 'curl' ? CURL : WGET, call);
  const words = args.map(wordOf);
  const [start, service] = SERVICES.find(([each]) => each.test([name, ...words].join(' '))) ?? [];
  if (start) {
    const named = name === 'git' && args.find((arg) => /^\w+(:\/\/|@)/.test(wordOf(arg)));
    const by = start.exec([name, ...words].join(' '))?.[0].replace(/ -[Cc] \S+/g, '') ?? name;
    if (!words.includes('--help')) log.request(at, by.trim(), named || UNKNOWN, undefined, service);
  } else if (/^(nc|ncat|netcat|telnet|ssh|sftp|ping|dig|nslookup)$/.test(name)) {
    const host = args.find(
      (_, index) => HOST.test(words[index] ?? '') && !/^-[iF]$/.test(words[index - 1] ?? ''),
    );
    if (!words.some((word) => /^-[a-z]*[lV]$/.test(word))) log.request(at, name, host ?? UNKNOWN);
  } else if (name === 'scp' || name === 'rsync') {
    for (const arg of args) if (/^[^-/][^/ ]*:/.test(wordOf(arg))) log.request(at, name, arg);
  }
  return undefined;
}

function transfer(log: ActionLog, name: string, client: Client, { args, at }: Call): Value {
  const options: [string, Value][] = [];
  const operands: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? UNKNOWN;
    const word = wordOf(arg);
    const [, option, value = ''] = /^(--[\w-]+(?==)|-[a-zA-Z]*[Od](?=[-@]))=?([^]*)/.exec(word) ?? [];
    if (option) options.push([option, arg.map((atom) => ({ ...atom, kind: 'literal', value }))]);
    else if (client.valued.test(word)) options.push([word, args[++index] ?? UNKNOWN]);
    else if (!word.startsWith('-')) operands.push(arg);
  }
  const valuesOf = (names: RegExp): Value[] =>
    options.flatMap(([key, value]) => (names.test(key) ? [value] : []));
  const urls = [...operands, ...valuesOf(/^--url$/)].filter((arg) => URL_START.test(wordOf(arg)));
  const address = urls[0] ?? operands.findLast((arg) => !/^\s*$|^file:/.test(wordOf(arg)));
  if (!address) return SUCCESS_OR_FAILURE;

  const bodies = options.flatMap(([option, value]) => {
    if (!client.body.test(option)) return [];
    const word = wordOf(value);
    const file = /T$|file$/.test(option) ? word : /^(?:\w+=)?@([^;]*)/.exec(word)?.[1];
    if (file === '-') return [log.run.context.stdin.value];
    if (file) log.file(at, 'reads', constant(file));
    return [value];
  });
  const line = ` ${args.map(wordOf).join(' ')} `;
  const hasBody = bodies.length > 0 && !/ (-[a-zA-Z]*G|--get) /.test(line);
  const response = log.request(at, name, address, hasBody ? bodies : undefined);
  for (const other of urls.slice(1)) log.request(at, name, other);
  const [output = client.keepsName(line) ? constant(basename(wordOf(address))) : constant('-')] = valuesOf(
    client.output,
  );
  if (wordOf(output) !== '-') log.file(at, 'writes', output, response);
  else if (/[^2]> ?(?!\/dev\/|&)[^ ]/.test(at.code.text)) log.file(at, 'writes', log.redirection, response);
  else print(log.run, 'stdout', response, at);
  return SUCCESS_OR_FAILURE;
}
