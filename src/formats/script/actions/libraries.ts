// What the libraries of Node and Python do with the network, files and other programs.
import { byNames, newScope, type Call } from '../context';
import { include, inlineProgram, subshell } from '../process';
import { runCommand } from '../shell/commands';
import { HOLE } from '../summary';
import { concat, constant, isExact, UNKNOWN, type Atom, type Value } from '../value';
import { textsIn, wordOf, type ActionLog } from './log';

/** It gives a value where it knows more of the result than the interpreter does. */
type Note = (log: ActionLog, call: Call, name: string) => Value | undefined;

const HTTP_CLIENT =
  /^(requests|httpx|aiohttp|urllib3|axios|got|ky|node-fetch|undici)(\.(Session|session|(Async)?Client|ClientSession|PoolManager|create)\(\))?(\.(get|post|put|patch|delete|head|request|stream|fetch))?$/;
const HTTP_SESSION = /^(requests|httpx)\.(Session|session|(Async)?Client)$/;
/** Clients that know their own service. */
const SDK =
  /^(anthropic|@anthropic-ai\/sdk|openai|google\.genai|@google\/genai|elevenlabs|boto3|slack_sdk|@slack\/web-api|@octokit\/rest)(\.[\w.]*(Anthropic|OpenAI|Client|client|GenAI|ElevenLabs|Octokit))?$/;
const URL_START = /^(https?|wss?):\/\//;

const fieldOf = (value: Value | undefined, ...names: string[]): Value | undefined =>
  value
    ?.flatMap((atom) => (atom.kind === 'object' ? names.map((name) => atom.fields.get(name)?.value) : []))
    .find(Boolean);

const file =
  (kind: 'reads' | 'writes' | 'deletes'): Note =>
  (log, { args: [path, content], at }) =>
    log.file(at, kind, path, content);

const copy: Note = (log, { args: [from, to], at }) => {
  log.file(at, 'reads', from);
  log.file(at, 'writes', to);
  return undefined;
};

const open: Note = (log, { args: [path, mode], named, at }) =>
  log.file(at, /^[rbt]*[wax+]/.test(wordOf(mode ?? named.get('mode'))) ? 'writes' : 'reads', path);

const request: Note = (log, { args, named, at }, name) => {
  // Some take the method first.
  const [first = named.get('url') ?? UNKNOWN, second] = args.slice(/^[A-Z]+$/.test(wordOf(args[0])) ? 1 : 0);
  const isMethodFirst = /\.(request|stream)$/.test(name) && !/^https?\./.test(name) && second;
  const target = isMethodFirst && wordOf(first) === HOLE ? second : first;
  const body =
    ['data', 'json', 'files'].map((key) => named.get(key)).find(Boolean) ??
    fieldOf(second, 'body') ??
    fieldOf(target, 'data', 'body') ??
    (/\.(post|put|patch)$/.test(name) ? second : undefined);
  const hasBody = body?.some((atom) => atom.kind !== 'literal' || atom.value !== null);
  const address = fieldOf(target, 'url', 'hostname', 'host') ?? target;
  const response = log.request(
    at,
    name.replace(/\.\w+\(\)/, ''),
    address,
    body && hasBody ? [body] : undefined,
  );
  log.run.release(args, at, response);
  return response;
};

const evaluates: Note = (log, { args: [code = UNKNOWN], at }, name) => {
  if (!log.runs(at, name, code)) log.add(at, { kind: 'runs-unknown', what: 'code' });
  return undefined;
};

const loads: Note = (log, { args: [name], at }) => {
  if (!log.runs(at, 'import', name) && !name?.some(isExact))
    log.add(at, { kind: 'runs-unknown', what: 'program' });
  return undefined;
};

/** Follows the command as the shell's interpreter would. */
const starts: Note = (log, call, name) => {
  const { run } = log;
  const { args, named, at } = call;
  const [first = named.get('args') ?? UNKNOWN, second = []] = args;
  const follow = (body: () => Value): void => {
    const output = { stdout: 'elsewhere', stderr: 'elsewhere' } as const;
    const stdin = { value: named.get('input') ?? fieldOf(args.at(-1), 'input') ?? UNKNOWN };
    const folder = named.get('cwd') ?? fieldOf(args.at(-1), 'cwd') ?? run.folder.value;
    const inFolder = (): Value => {
      run.flow.set(run.folder, folder);
      return body();
    };
    subshell(run, inFolder, { scope: newScope(), stdin, output });
  };
  const itemsIn = (value: Value): Value[][] =>
    value.flatMap((atom) => (atom.kind === 'list' ? [atom.items] : []));
  const lists = [...itemsIn(first), ...itemsIn(second).map((items) => [first, ...items])];
  if (name.endsWith('fork')) lists.push([constant('node'), first]);
  for (const words of lists) follow(() => runCommand(run, { ...call, args: words, isOpen: true }));
  if (lists.length > 0 || log.runs(at, name, first)) return undefined;
  for (const line of textsIn(first))
    follow(() => include(run, inlineProgram(run, line, at, run.languages.shell), run.context.scope));
  return undefined;
};

const home: Note = ({ run }) => constant(run.setting.shell.variables.HOME ?? HOLE);
const same: Note = (_, { args }) => args[0];

/** The interpreter gives up a path with an unknown part. Here the rest of it still tells where it leads. */
const joins: Note = (_, { args }) => {
  const atoms = args.flat();
  const isText = (atom: Atom): boolean => atom.kind === 'literal' && typeof atom.value === 'string';
  if (args.length < 2 || args.every((arg) => arg.length === 1 && arg.every(isExact)) || !atoms.some(isText))
    return undefined;
  const present = args.map((arg) =>
    arg.filter((atom) => atom.kind !== 'literal' || (isText(atom) && atom.value)),
  );
  return concat(present.flatMap((arg, index) => (index > 0 ? [constant('/'), arg] : [arg])));
};

const NOTES = byNames<Note>({
  'fetch globalThis.fetch WebSocket ws http.get https.get http.request https.request': request,
  'urllib.request.urlopen http.client.HTTPConnection http.client.HTTPSConnection smtplib.SMTP': request,
  'urllib.request.urlretrieve'(log, call, name) {
    log.file(call.at, 'writes', call.args[1], request(log, call, name));
    return UNKNOWN;
  },
  'urllib.request.Request'(_, { args: [url = UNKNOWN, given], named, at }) {
    const data = named.get('data') ?? given;
    const fields = new Map([['url', { value: named.get('url') ?? url }]]);
    return [
      { kind: 'object', at, isOpen: false, fields: data ? fields.set('data', { value: data }) : fields },
    ];
  },
  'net.connect net.createConnection tls.connect socket.create_connection socket.connect'(
    log,
    { args, at },
    name,
  ) {
    const [first = UNKNOWN, second] = args;
    const host = first[0]?.kind === 'list' ? first[0].items[0] : (fieldOf(first, 'host') ?? second);
    // Without a host, it may be a socket's file.
    return host && !host.some(({ kind }) => kind === 'function') ? log.request(at, name, host) : undefined;
  },
  'socket.socket': () => [{ kind: 'builtin', name: 'socket' }],
  'URL url.URL': (_, { args: [url, base] }) => (base ? undefined : url),
  'fs.readFileSync fs.readFile fs.promises.readFile fs.createReadStream Bun.file': file('reads'),
  'fs.writeFileSync fs.writeFile fs.promises.writeFile fs.appendFileSync fs.appendFile fs.promises.appendFile':
    file('writes'),
  'fs.createWriteStream fs.mkdirSync fs.mkdir fs.promises.mkdir Bun.write os.makedirs os.mkdir sqlite3.connect':
    file('writes'),
  'fs.rmSync fs.rm fs.unlinkSync fs.unlink fs.promises.rm os.remove os.unlink shutil.rmtree': file('deletes'),
  'fs.copyFileSync fs.copyFile fs.cpSync fs.cp fs.renameSync fs.rename fs.symlinkSync': copy,
  'shutil.copy shutil.copy2 shutil.copyfile shutil.copytree shutil.move os.rename os.replace': copy,
  'open io.open fs.openSync': open,
  'dotenv.load_dotenv dotenv.dotenv_values dotenv.config': (log, { args: [path], at }) =>
    log.file(at, 'reads', wordOf(path) === HOLE ? constant(`${HOLE}/.env`) : path),
  'keyring.get_password keytar.getPassword': (log, { at }) =>
    log.add(at, { kind: 'unlocks', what: "the system's keyring" }),
  'JSON.stringify json.dumps'(log, { args: [value], at }) {
    if (value?.some((atom) => atom.kind === 'builtin' && /^(process\.env|os\.environ)$/.test(atom.name)))
      log.add(at, { kind: 'unlocks', what: 'all environment variables' });
    return undefined;
  },
  'eval exec Function vm.runInThisContext vm.runInNewContext': evaluates,
  'require __import__ importlib.import_module': loads,
  'child_process.exec child_process.execSync child_process.execFile child_process.execFileSync': starts,
  'child_process.spawn child_process.spawnSync child_process.fork Bun.spawn Bun.spawnSync': starts,
  'subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen': starts,
  'subprocess.getoutput os.system os.popen': starts,
  'util.promisify os.path.expanduser os.path.expandvars': same,
  'os.homedir pathlib.Path.home': home,
  'os.tmpdir tempfile.gettempdir': () => constant('/tmp'),
  'path.join path.resolve os.path.join pathlib.Path /': joins,
  // A shell's redirections.
  'reads writes': (log, { args: [path = UNKNOWN], at }, name) => {
    const host = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(wordOf(path))?.[1];
    if (name === 'writes') log.redirection = path;
    if (host) log.request(at, 'a redirection', constant(host));
    else log.file(at, name === 'reads' ? name : 'writes', path);
    return undefined;
  },
});

export function noteLibraryCall(log: ActionLog, name: string, call: Call): Value | undefined {
  if (HTTP_SESSION.test(name)) return [{ kind: 'builtin', name: `${name}()` }];
  const [, sdk] = SDK.exec(name) ?? [];
  if (sdk) {
    const address = call.named.get('base_url') ?? fieldOf(call.args[0], 'baseURL') ?? UNKNOWN;
    log.request(call.at, name, address, undefined, `the service of the package ${sdk}`);
  }
  const isRequest = HTTP_CLIENT.test(name) && !name.endsWith('()');
  return (isRequest ? request : NOTES.get(name))?.(log, call, name);
}

/** The methods of a path in Python, and of a client whose kind is not known. */
export function noteMethod(log: ActionLog, self: Atom, name: string, call: Call): Value | undefined {
  const { args } = call;
  if (self.kind === 'unknown' && /^(get|post|put|goto)$/.test(name) && URL_START.test(wordOf(args[0])))
    return request(log, call, `.${name}`);
  if (self.kind !== 'literal' || log.run.context.unit.language.name !== 'python') return undefined;
  const onPath = { ...call, args: [[self], ...args] };
  if (name === 'joinpath') return concat(onPath.args.flatMap((arg) => [constant('/'), arg]).slice(1));
  if (name === 'open') return open(log, onPath, name);
  if (/^(write_(text|bytes)|touch|mkdir)$/.test(name)) return file('writes')(log, onPath, name);
  if (/^read_(text|bytes)$/.test(name)) return file('reads')(log, onPath, name);
  return name === 'unlink' ? file('deletes')(log, onPath, name) : undefined;
}
