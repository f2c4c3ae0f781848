import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { summarize } from '../../../src/formats/script/summarize.ts';
import { HOLE } from '../../../src/formats/script/summary.ts';
import { Disk } from '../../../src/platform/disk.ts';
import '../../support/properties.js';
import { Sandbox } from '../../support/sandbox.js';

const RUNNERS = { sh: 'bash', py: 'python3', js: 'node', mjs: 'node', ts: 'npx tsx' };

/** Without a command, the first file is run. */
function summaryOf(files, { command, known = {} } = {}) {
  const [first = ''] = Object.keys(files);
  const text = command ?? `${RUNNERS[first.split('.').at(-1)]} ${first}`;
  const setting = {
    disk: new Disk(),
    shell: { folder: new Sandbox(files).project, variables: {} },
    known: new Map(Object.entries(known)),
  };
  return summarize(text, setting);
}

const written = ({ script, code: { span } }) => script.text.slice(span.start, span.end);
const fieldsIn = ({ fields }) => [...new Set(fields.map(({ path }) => path.join('.')))].sort();
const textsIn = (prints) =>
  prints
    .filter(({ program }) => !program)
    .map(({ stream, text }) => `${stream} ${text.trim().replaceAll(HOLE, '…')}`);
const exitsIn = ({ exits }) =>
  [...new Set(exits.map(({ code, prints }) => [code, ...textsIn(prints)].join(' | ')))].sort();

/** One guard, as people write it. */
const GUARDS = {
  'jq.sh': `input=$(cat)
    get() { echo "$input" | jq -r "$1 // empty"; }
    [ "$(get .tool_name)" = Bash ] || exit 0
    command=$(jq -r '.tool_input | .command' <<< "$input")
    case "$command" in *rm*) echo "No $command" >&2; exit 2;; esac`,
  'inline.sh': `python3 -c '
import json, sys
data = json.load(sys.stdin)
command = data["tool_input"]["command"]
if data["tool_name"] == "Bash" and "rm" in command:
    sys.stderr.write("No " + command)
    sys.exit(2)'`,
  'main.py': `import json, sys
def check(data):
    if data.get("tool_name") != "Bash":
        return 0
    command = data.get("tool_input", {}).get("command", "")
    if "rm" in command:
        print(f"No {command}", file=sys.stderr)
        return 2
    return 0
if __name__ == "__main__":
    try:
        data = json.loads(sys.stdin.read())
    except ValueError:
        data = {}
    sys.exit(check(data))`,
  'class.py': `from sys import stdin, stderr
import json
class Guard:
    def __init__(self, data):
        self.data = data
    def run(self):
        match self.data["tool_name"]:
            case "Bash":
                if "rm" in (command := self.data["tool_input"]["command"]):
                    print("No %s" % command, file=stderr)
                    raise SystemExit(2)
Guard(json.load(stdin)).run()`,
  'events.js': `let raw = '';
    process.stdin.on('data', (chunk) => (raw += chunk)).on('end', () => {
      const { tool_name, tool_input: { command } = {} } = JSON.parse(raw);
      if (tool_name === 'Bash' && /rm/.test(command)) refuse(command);
    });
    const refuse = (command) => { console.error('No', command); process.exitCode = 2; };`,
  'promise.js': `const read = () => new Promise((resolve) => {
      const chunks = [];
      process.stdin.on('data', (chunk) => chunks.push(chunk));
      process.stdin.on('end', () => resolve(Buffer.concat(chunks).toString()));
    });
    read().then(JSON.parse).then((input) => {
      switch (input.tool_name) {
        case 'Bash':
          if (input.tool_input?.command.includes('rm')) { process.stderr.write(\`No \${input.tool_input.command}\`); process.exit(2); }
      }
    });`,
  'typed.ts': `import { readFileSync, type Stats } from 'node:fs';
    interface Input { tool_name: string; tool_input?: { command: string } }
    export function main<T>(strict?: boolean): void {
      const input = JSON.parse(readFileSync(0, 'utf8')) as Input;
      const command: string = input.tool_input!.command;
      if (['Bash'].includes(input.tool_name) && command.startsWith('rm')) { console.error('No ' + command); process.exit(2); }
    }
    main();`,
};

describe('The summary of a script', () => {
  for (const [name, text] of Object.entries(GUARDS)) {
    for (const [ends, lineEnd] of Object.entries({ LF: '\n', CRLF: '\r\n' })) {
      it(`is the same for the guard in ${name}, with ${ends}`, () => {
        const summary = summaryOf({ [name]: text.replaceAll('\n', lineEnd) });
        assert.deepEqual(fieldsIn(summary), ['tool_input', 'tool_input.command', 'tool_name']);
        assert.deepEqual(
          summary.comparisons.map(({ path, literal }) => [path, literal]),
          [[['tool_name'], 'Bash']],
        );
        assert.match(written(summary.comparisons[0].at), /^['"]?Bash['"]?$/);
        assert.deepEqual(
          exitsIn(summary).map((exit) => exit.replace(' | stderr No |', ' |').replace(/ \| stderr No$/, '')),
          ['0', '2 | stderr No …'],
        );
        assert.deepEqual([summary.unknowns, summary.hiddenExits, summary.hasEffects], [[], [], false]);
      });
    }
  }

  it('knows which fields and variables stand in for each other', () => {
    const scripts = {
      'a.sh': `jq -r '.old // .new'`,
      'b.sh': `i=$(cat); x=$(echo "$i" | jq -r .old); if [ -z "$x" ]; then x=$(echo "$i" | jq -r .new); fi`,
      'a.py': `import json, sys\nd = json.load(sys.stdin)\nd.get("old", d.get("new"))`,
      'b.py': `import json, sys\nd = json.load(sys.stdin)\nfor key in ("old", "new"):\n    d.get(key)`,
      'a.js': `const d = JSON.parse(require('fs').readFileSync(0)); d.old ?? d.new;`,
    };
    for (const [name, text] of Object.entries(scripts))
      assert.deepEqual(
        summaryOf({ [name]: text })
          .fields.map(({ path, alternatives }) => [...path, ...alternatives].join(' '))
          .sort(),
        ['new old', 'old new'],
        name,
      );
    const { variables } = summaryOf({ 'a.sh': 'own=1; echo "$own ${GIVEN:-$(jq -r .a)} $1"' });
    assert.deepEqual(
      variables.map(({ name, alternatives, hasDefault }) => [name, [...alternatives], hasDefault]),
      [
        ['GIVEN', ['a'], true],
        ['1', [], false],
      ],
    );
  });

  it('takes no other JSON for the input', () => {
    const scripts = {
      'a.sh': `jq .a package.json; curl x | jq .b; jq -n '{c: 1} | .c'`,
      'a.py': `import json\njson.load(open("x"))["a"]`,
      'a.js': `JSON.parse(require('fs').readFileSync('x')).a`,
    };
    for (const [name, text] of Object.entries(scripts))
      assert.deepEqual(summaryOf({ [name]: text }).fields, [], name);
  });

  it('gives the shape of a JSON answer, with holes', () => {
    const scripts = {
      'a.sh': `jq -n --arg why "$(date)" '{decision: "block", reason: $why}'`,
      'a.py': `import json, time\nout = {"decision": "block"}\nout["reason"] = time.ctime()\nprint(json.dumps(out))`,
      'a.js': `const base = { decision: 'block' }; console.log(JSON.stringify({ ...base, reason: Date() }));`,
    };
    for (const [name, text] of Object.entries(scripts))
      assert.deepEqual(
        exitsIn(summaryOf({ [name]: text })),
        ['0 | stdout {"decision":"block","reason":…}'],
        name,
      );
  });

  it('leaves out the branches for other events and arguments', () => {
    const files = {
      'a.sh': `case "$(jq -r .hook_event_name)" in Stop) echo stop;; *) echo other;; esac; [ "$1" = pre ] || exit 3`,
    };
    assert.deepEqual(
      exitsIn(summaryOf(files, { command: 'sh a.sh pre', known: { hook_event_name: ['Stop'] } })),
      ['0 | stdout stop'],
    );
  });

  it('follows what is sourced and imported, and notes what is missing', () => {
    const projects = [
      {
        'a.sh': '. "$(cd "$(dirname "$0")" && pwd)/lib/b.sh"; deny; . "${0%/*}/gone.sh"',
        'lib/b.sh': 'deny() { [ -f x ] && exit 2; }',
      },
      {
        'a.py':
          'import sys\nfrom pathlib import Path\nsys.path.insert(0, str(Path(__file__).parent / "lib"))\nfrom b import deny\ndeny()\nimport gone',
        'lib/b.py': 'import os\ndef deny():\n    if os.path.exists("x"):\n        exit(2)',
      },
      {
        'a.js': `require('./lib/b').deny(); require('./gone');`,
        'lib/b.js': 'exports.deny = () => Date.now() && process.exit(2);',
      },
      {
        'a.mjs': `import { deny } from './lib/b.mjs'; deny(); await import('./gone.mjs');`,
        'lib/b.mjs': 'export const deny = () => Date.now() && process.exit(2);',
      },
    ];
    for (const files of projects) {
      const { exits, loads } = summaryOf(files);
      assert.match(exits.find(({ code }) => code === 2).at.script.path, /lib.b\./);
      assert.deepEqual(
        loads.map(({ isFound, isCertain }) => [isFound, isCertain]),
        [
          [true, true],
          [false, false],
        ],
      );
    }
  });

  it('tells an exit code that is lost on the way', () => {
    const files = { 'g.sh': 'exit 2', 'g.py': 'import sys\ntry:\n    sys.exit(2)\nexcept:\n    pass' };
    const hidden = (command) =>
      summaryOf(files, { command }).hiddenExits.filter(({ code }) => code === 2).length;
    const lost = [
      'sh g.sh || true',
      'sh g.sh; echo',
      'sh g.sh | tee log',
      'x=$(sh g.sh); exit 0',
      'sh g.sh &',
      'python3 g.py',
    ];
    const kept = [
      'sh g.sh',
      'sh g.sh && echo',
      'set -e; sh g.sh; echo',
      'sh g.sh || exit $?',
      'set -o pipefail; sh g.sh | tee log',
    ];
    assert.deepEqual([lost.map(hidden), kept.map(hidden)], [lost.map(() => 1), kept.map(() => 0)]);
  });

  it('says where it cannot tell', () => {
    const kinds = (name, text) =>
      [...new Set(summaryOf({ [name]: text }).unknowns.map(({ kind }) => kind))].sort();
    assert.deepEqual(kinds('a.sh', 'curl -d @- x'), ['input']);
    assert.deepEqual(kinds('a.sh', 'eval "$(x </dev/null)"'), ['code']);
    assert.deepEqual(kinds('a.py', 'import hooks, sys\nhooks.run(sys.stdin)'), ['code', 'input']);
    assert.deepEqual(exitsIn(summaryOf({ 'a.js': 'process.exit(Math.random())' })), ['']);
    const doubling = Array.from({ length: 40 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; }`).join('\n');
    assert.deepEqual(kinds('a.sh', `${doubling}\nf40() { :; }\nf0`), ['limit']);
  });

  it('finds the errors in Python that tree-sitter finds, and those that it lets pass', () => {
    for (const text of ['def f(:\n  pass', 'print "a"', 'if a:\nb()', 'a()\n  b()', 'if a:\n    b()\n  c()'])
      assert.equal(summaryOf({ 'a.py': text }).syntaxErrors.length, 1, text);
  });

  it('never throws, for any cut of a script', () => {
    const cut = fc.tuple(fc.constantFrom(...Object.entries(GUARDS)), fc.nat(400), fc.nat(30));
    fc.assert(
      fc.property(cut, ([[name, text], start, length]) => {
        const { exits } = summaryOf({ [name]: text.slice(0, start) + text.slice(start + length) });
        assert.ok(exits.length > 0);
      }),
    );
  });

  it('keeps an exit code that is put in a variable', () => {
    const summary = summaryOf({ 'a.sh': 'check() { return 2; }; check; code=$?; exit $code' });
    assert.deepEqual(exitsIn(summary), ['2']);
  });

  it('reads TypeScript that has enums, abstract classes and parameter properties', () => {
    const code = `export enum Kind { A }
      abstract class Base { constructor(private readonly name: string) {} abstract run(): void; }
      JSON.parse(require('fs').readFileSync(0, 'utf8')).cwd;`;
    assert.deepEqual(fieldsIn(summaryOf({ 'a.ts': code })), ['cwd']);
  });
});
