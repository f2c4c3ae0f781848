// Feeds each parser mangled copies of real input, for a while. None may throw or stall. `npm run fuzz -- <seconds> <seed>`
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outlineCommand } from '../../src/sessions/activity/command-outline.ts';
import { parseEntry } from '../../src/sessions/activity/entry.ts';
import { attempt, Refusal } from '../../src/platform/errors.ts';
import { likelySymbols } from '../../src/formats/code/definitions.ts';
import { parseJson } from '../../src/formats/json.ts';
import { redact } from '../../src/platform/secrets/redact.ts';
import { parseToml } from '../../src/formats/toml.ts';
import { withLefthookJob, withoutLefthookJob } from '../../src/setup/components/git-hook/lefthook.ts';
import { secretsIn } from '../../src/packs/context/audit/secrets.ts';
import { plainCommands } from '../../src/packs/context/guard/plain-commands.ts';
import { instructionsIn } from '../../src/packs/context/handoff/instructions.ts';
import { ADAPTERS } from '../../src/hosts/generated/adapters.ts';
import { claudeTranscript } from '../../src/hosts/claude/transcript/index.ts';
import { codexTranscript } from '../../src/hosts/codex/transcript.ts';
import { geminiTranscript } from '../../src/hosts/gemini/transcript.ts';
import { HOSTS } from '../../src/hosts/index.ts';
import { describe } from '../../src/sessions/steps/describe.ts';
import { Transcript } from '../../src/sessions/steps/transcript.ts';
import { SOURCES } from '../../src/sessions/evidence/sources.ts';
import { parseFrontmatter } from '../../src/formats/frontmatter.ts';
import { launchesOf } from '../../src/analysis/inventory/launches.ts';
import { summarize } from '../../src/formats/script/summarize.ts';
import { Disk } from '../../src/platform/disk.ts';
import { parseTask } from '../../src/packs/tasks/parse.ts';
import { parseConfig } from '../../src/packs/workflow/config/parse.ts';
import { writesIn } from '../../src/formats/shell/writes.ts';
import { withoutFileContent } from '../../src/analysis/hook-tests/file-content.ts';
import { REPOSITORY } from '../support/sandbox.js';
import { FILE_PARSERS } from './files.js';

const [seconds = 5, seed = Date.now()] = process.argv.slice(2).map(Number);
const STALL_MS = 2000;
const PIECES = [
  ...'{}[]()"\'`\\$#:,=&*!|<>-. \t\n\r\0\ufeff€',
  '---\n',
  '$(',
  '${',
  '<<',
  '&a ',
  '*a',
  'null',
  '1e999',
  '"x":',
  'password ',
  '\ud83d',
];

const read = (name) => readFileSync(join(REPOSITORY, name), 'utf8');
const COMMAND = HOSTS.codex.wiring.handler('x.cjs', { event: 'StopFailure' }).command;
const withFields = (use) => (text) => use(Object(attempt(() => JSON.parse(text))));
const RECORD = JSON.stringify({
  type: 'user',
  uuid: 'a',
  timestamp: '2026-01-01T00:00:00Z',
  content: [{ text: 'a' }],
  message: { content: [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command: 'ls' } }] },
  attachment: { type: 'hook_non_blocking_error', hookEvent: 'Stop', stderr: 'a' },
  payload: {
    type: 'item_completed',
    item: { type: 'CommandExecution', id: 'a', command: ['ls'], parsed_cmd: [{ type: 'read' }] },
  },
  toolCalls: [{ id: 'a', name: 'activate_skill', status: 'success', args: { name: 'a' }, result: [{}] }],
});

/** A script goes in a here-document, so that no file is needed. */
const summarized = (program) => (text) =>
  summarize(`${program} <<'SCRIPT'\n${text}\nSCRIPT`, {
    disk: new Disk(),
    shell: { folder: '/p', variables: {} },
  });

const PARSERS = {
  ...FILE_PARSERS,
  json: [
    read('.claude-plugin/marketplace.json'),
    (text) => [parseJson(text), parseJson(text, { allowsComments: true })],
  ],
  toml: [
    '[[hooks.Stop]]\nhooks = [{ type = "command", command = """a\nb""" }]\n[a."b c"]\nd = 1979-05-27\n',
    parseToml,
  ],
  frontmatter: [read('skill-templates/tackle-reader.md'), parseFrontmatter],
  task: [
    '---\nid: t-1\ntitle: Fix it\nblocked-by: [t-2]\ncreated: 2026-01-01\n---\n- [ ] a\n',
    (text) => parseTask({ path: '/t-1.md', text }),
  ],
  config: [
    'mode: auto\nhooks:\n  post-task:\n    actions: [sync, a]\nactions:\n  a: { run: b, timeout: 3 }\n',
    (text) => parseConfig({ path: '/c', text }),
  ],
  lefthook: [
    'pre-commit:\n  commands:\n    a:\n      run: b\n',
    (text) => withoutLefthookJob(withLefthookJob(text, 'x y') ?? text, 'x y'),
  ],
  shell: [COMMAND, (text) => launchesOf(text, { folder: '/p', variables: {} })],
  'shell script': [
    'set -e; i=$(cat); f() { jq -r "$1 // empty" <<< "$i"; }\nfor a in x y; do case $(f .a.b) in *x*) eslint . | head >&2; exit 2;; esac; done',
    summarized('bash'),
  ],
  'python script': [
    'import json, sys\ndef f(d, *a):\n    try:\n        return [x for x in d.get("a", {})["b"]]\n    except E:\n        sys.exit(f"{d}")\nprint(json.dumps({"a": f(json.load(sys.stdin))}))',
    summarized('python3'),
  ],
  'node script': [
    'let s = ""; process.stdin.on("data", (c) => (s += c)).on("end", () => { const { a = 1, ...b } = JSON.parse(s); for (const c of [a]) if (c?.d) console.log(`${b}`); });',
    summarized('node'),
  ],
  writes: [
    'cd a && cat > b <<E\nc\nE\nsh -c "sed -i s/a/b/ d | tee e"; cp f g',
    (text) => [writesIn(text, { folder: '/p', variables: {} }, () => false), withoutFileContent(text)],
  ],
  definitions: ['template <T> class A {\n  pub fn b<C>.d(e) {\n  static int *f(g) {\n', likelySymbols],
  guard: ['git diff -- "a b" 2>&1 | head && ls src/*', plainCommands],
  outline: [COMMAND, (text) => outlineCommand(text, '/p')],
  matcher: [
    '^(Edit|Write)+$',
    (text) => Object.values(HOSTS).map(({ hookFacts }) => hookFacts.readMatcher(text)),
  ],
  redaction: [
    'mysql -u me -p x; The password for a is b1 DB_PASS="c" https://d:e@f a/b/c',
    (text) => [redact(text), instructionsIn([text, text])],
  ],
  secrets: ['url = "postgres://a:b@c/d"\nconst apiKey = "abc";\n', (text) => secretsIn('a.js', text)],
  log: [
    '{"schemaVersion":1,"provider":"a","event":"b","providerRef":"c","projectPath":"d","receivedAt":"2026-01-01T00:00:00Z","payload":{"calls":[]}}',
    parseEntry,
  ],
  event: [
    '{"session_id":"a","hook_event_name":"PostToolUse","tool_name":"apply_patch","tool_use_id":"b","tool_input":{"command":"*** Add File: c"}}',
    withFields((input) =>
      Object.values(ADAPTERS).map((adapter) => unlessRefused(() => adapter.read(input, {}))),
    ),
  ],
  transcript: [
    RECORD,
    withFields((record) => [
      [claudeTranscript, codexTranscript, geminiTranscript].map((format) => [
        ...format.fromEnd([record, record]),
      ]),
      Object.values(HOSTS).map(({ transcript: format }) => {
        const transcript = new Transcript((call) => describe(call, '/p', '/p'));
        for (const event of format?.events(record) ?? []) transcript.add(event, 1, { path: '', offset: 0 });
        return transcript.usage.session;
      }),
      Object.values(SOURCES).map((source) => source.read(record)),
    ]),
  ],
};

function unlessRefused(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** Each edit cuts a few characters somewhere, and puts a piece there, now and then thousands of times. */
const edits = fc.array(
  fc.tuple(fc.nat(), fc.nat(8), fc.constantFrom('', ...PIECES), fc.constantFrom(1, 1, 1, 1, 1, 1, 2, 3000)),
  { minLength: 1, maxLength: 6 },
);
const mangled = (text, steps) =>
  steps.reduce((all, [at, cut, piece, times]) => {
    const start = at % (all.length + 1);
    return all.slice(0, start) + piece.repeat(times) + all.slice(start + cut);
  }, text);

console.log(`Seed ${seed}`);
for (const [name, [sample, parse]] of Object.entries(PARSERS)) {
  const property = fc.property(edits, (steps) => {
    const started = performance.now();
    parse(mangled(sample, steps));
    return performance.now() - started < STALL_MS;
  });
  const options = { seed, numRuns: Infinity, interruptAfterTimeLimit: seconds * 1000, endOnFailure: true };
  const { counterexample, numRuns, errorInstance } = fc.check(property, options);
  console.log(
    `${name}: ${numRuns} inputs${counterexample ? `, FAILED on ${JSON.stringify(counterexample[0])}: ${errorInstance}` : ''}`,
  );
  if (counterexample) process.exitCode = 1;
}
