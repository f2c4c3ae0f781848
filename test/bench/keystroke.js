// How long the language server takes from a keystroke to its diagnostics: among 1,000 skills, and in a long script.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';

const TARGET_MS = 50;
const KEYSTROKES = 100;
const TYPING_PAUSE_MS = 100;
const SCRIPT_LINES = 2000;

const pathOf = (index) => `.claude/skills/skill-${index}/SKILL.md`;
const skill = (index, more = '') =>
  `---\nname: skill-${index}\ndescription: Does job ${index} when asked${more}.\nallowed-tools: Read, Grep\n---\n${'A line of instructions.\n'.repeat(150)}`;

const amongSkills = (amount) => ({
  files: Object.fromEntries(Array.from({ length: amount }, (_, index) => [pathOf(index), skill(index)])),
  name: pathOf(0),
  textWith: (typed) => skill(0, typed),
});

/** A guard made of checks that are all called. Its last line has a fault, which shows that all of it was followed. */
function inScript(program, name, { head, check, tail }) {
  const amount = Math.ceil(SCRIPT_LINES / check(0, '').split('\n').length);
  const textWith = (typed) =>
    [head, ...Array.from({ length: amount }, (_, n) => check(n, n === amount >> 1 ? typed : '')), tail].join(
      '\n',
    );
  const hooks = [{ type: 'command', command: `${program} "$CLAUDE_PROJECT_DIR/${name}"` }];
  const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } };
  return {
    files: { '.claude/settings.json': settings, [name]: textWith('') },
    name,
    textWith,
    rule: 'input-field',
  };
}

const javascript = (type) => ({
  head: "const fs = require('fs');\nconst input = JSON.parse(fs.readFileSync(0, 'utf8'));",
  check: (n, typed) => `// Refuses tool ${n}.
function check${n}(command${type})${type} {
  const words = command.split(' ');
  if (words.includes('tool${n}') && !command.endsWith('--help')) {
    console.error(\`Do not use tool${n}${typed} in \${command}\`);
    process.exit(2);
  }
  return words[0];
}
check${n}(input.tool_input.command);`,
  tail: "fs.appendFileSync('log', input.tool_result);\n",
});

const CASES = {
  '10 skills': amongSkills(10),
  '1000 skills': amongSkills(1000),
  shell: inScript('bash', 'guard.sh', {
    head: 'input=$(cat)\ncommand=$(jq -r .tool_input.command <<<"$input")',
    check: (n, typed) => `# Refuses tool ${n}.
check_${n}() {
  local first="\${1%% *}"
  if [[ "$first" == tool${n} ]] && ! echo "$1" | grep -q -- --help; then
    echo "Do not use tool${n}${typed} in $1" >&2
    exit 2
  fi
}

check_${n} "$command"`,
    tail: 'jq -r .tool_result <<<"$input" >> log\n',
  }),
  Python: inScript('python3', 'guard.py', {
    head: 'import json, sys\ndata = json.load(sys.stdin)',
    check: (n, typed) => `# Refuses tool ${n}.
def check_${n}(command):
    words = command.split()
    if "tool${n}" in words and not command.endswith("--help"):
        print(f"Do not use tool${n}${typed} in {command}", file=sys.stderr)
        sys.exit(2)
    return words[0]


check_${n}(data["tool_input"]["command"])`,
    tail: 'open("log", "a").write(data.get("tool_result"))\n',
  }),
  JavaScript: inScript('node', 'guard.cjs', javascript('')),
  TypeScript: inScript('node', 'guard.cts', javascript(': string')),
};

const results = {};
for (const [title, { files, name, textWith, rule }] of Object.entries(CASES)) {
  const server = await LanguageServer.start(new Sandbox(files));
  await server.type(name);
  await sleep(2000);
  const times = [];
  for (let typed = 1; typed <= KEYSTROKES; typed++, await sleep(TYPING_PAUSE_MS)) {
    const text = textWith('x'.repeat(typed));
    const started = performance.now();
    await server.type(name, text);
    times.push(performance.now() - started);
  }
  server.stop();
  if (rule) assert.deepEqual(server.rulesIn(name), [rule]);
  const percentile = (share) =>
    +times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1].toFixed(1);
  results[title] = {
    'median ms': percentile(0.5),
    '95th percentile': percentile(0.95),
    slowest: percentile(1),
    target: percentile(0.95) <= TARGET_MS ? 'met' : 'MISSED',
  };
}
console.log(
  `\nFrom a keystroke to its diagnostics (${KEYSTROKES} keystrokes; scripts have ${SCRIPT_LINES} lines):`,
);
console.table(results);
console.log(`The target is ${TARGET_MS} ms at the 95th percentile.`);
