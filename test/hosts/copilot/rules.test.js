// Each rule's verdict on Copilot, held against the real program: a bad input, and its twin.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { dataOf, runCopilot, shell, trustInCopilot } from '../../support/copilot.js';
import { entry, markdown } from '../../support/inventory.js';
import { call } from '../../support/model.js';
import { applyFix, findingsIn } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';

const CLAUDE = '.claude/settings.json';
const MARK = 'touch ~/NAME';
const after = (handler, event = 'postToolUse') => ({ hooks: { [event]: [handler].flat() } });
const marks = (keys, event) => after({ bash: MARK, ...keys }, event);
const SOUND = JSON.stringify(marks());

/** The rule, the bad file, and the twin where the rule's fix does not make it. */
const FILES = {
  comment: ['settings-syntax', `// A note.\n${SOUND}`],
  comma: ['settings-syntax', SOUND.replace(/}$/, ',}')],
  bom: ['settings-syntax', `\ufeff${SOUND}`, SOUND],
  version: ['settings-value', { version: '1', ...marks() }],
  outside: ['hook-misplaced', marks().hooks],
  event: ['hook-event', marks({}, 'postTooluse')],
  list: ['hook-shape', { hooks: { postToolUse: { bash: MARK } } }],
  timeout: ['hook-shape', marks({ timeoutSec: '5' })],
  zero: ['hook-shape', marks({ timeoutSec: 0 }), marks({ timeoutSec: 9 })],
  type: ['hook-shape', marks({ type: 'Command' })],
  key: ['hook-shape', after({ Bash: MARK })],
  both: ['hook-shape', marks({ exec: 'sh' }), after({ exec: 'sh', args: ['-c', MARK] })],
  env: ['hook-shape', marks({ env: { A: 1 } }), marks({ env: { A: '1' } })],
  empty: ['hook-shape', marks({ matcher: '' })],
  capital: ['matcher-unmatched', marks({ matcher: 'Bash' })],
  star: ['matcher-unmatched', marks({ matcher: '*' })],
  commas: ['matcher-unmatched', marks({ matcher: 'Edit,Bash' }, 'PostToolUse')],
  windows: ['command-platform', after({ powershell: MARK }), after({ powershell: MARK, bash: MARK })],
  missing: [
    'script-missing',
    after({ bash: 'sh mark.sh NAME' }),
    after({ bash: 'sh mark.sh NAME', cwd: 'bin' }),
  ],
  mode: [
    'script-not-executable',
    after({ bash: '"$COPILOT_PROJECT_DIR/bin/plain.sh" NAME' }),
    after({ bash: 'bin/mark.sh NAME' }),
  ],
  program: ['program-missing', after({ bash: `no-such-program && ${MARK}` }), marks()],
  syntax: ['command-syntax', after({ bash: `${MARK} "` }), marks()],
};

const described = (more) => markdown(`description: Does a thing.\n${more}`);
const SKILLS = {
  blank: [`\n${described('')}`, described('')],
  bare: ['Text.\n', markdown('license: MIT')],
  colon: [markdown('description: Use: always'), markdown('description: "Use: always"')],
  hint: [described('argument-hint: [a]'), described('argument-hint: "[a]"')],
  long: [1025, 1024].map((length) => markdown(`description: ${'a'.repeat(length)}`)),
  name: [described('name: a&b'), described('name: name-twin')],
  flag: [described('user-invocable: "true"'), `\ufeff${described('user-invocable: true')}`],
};
const AGENTS = {
  plain: [markdown('model: a'), described('')],
  tools: [described('tools: 5'), described('tools: Read, Grep')],
  hooks: [0, 9].map((seconds) => described(`hooks: { Stop: [{ bash: "true", timeoutSec: ${seconds} }] }`)),
};

const named = (content, name) =>
  (typeof content === 'string' ? content : JSON.stringify(content)).replaceAll('NAME', name);
const pairsOf = (cases, pathOf) =>
  Object.entries(cases).flatMap(([name, [bad, twin]]) => [
    [pathOf(`${name}-bad`), bad],
    [pathOf(`${name}-twin`), twin],
  ]);

describe('the rules on Copilot', () => {
  describe('in files of its own', () => {
    let [sandbox, findings, run] = [];
    const about = (name) =>
      findings.filter(({ file, severity }) => severity !== 'info' && file.source.path.includes(`/${name}`));

    before(async () => {
      const script = '#!/bin/sh\ntouch ~/"$1"\n';
      sandbox = new Sandbox({
        'bin/mark.sh': script,
        'bin/plain.sh': script,
        ...Object.fromEntries([
          ...Object.entries(FILES).flatMap(([name, [, bad, twin = bad]]) => [
            [`.github/hooks/${name}-bad.json`, named(bad, `${name}-bad`)],
            [`.github/hooks/${name}-twin.json`, named(twin, `${name}-twin`)],
          ]),
          ...pairsOf(SKILLS, (name) => `.github/skills/${name}/SKILL.md`),
          ...pairsOf(AGENTS, (name) => `.github/agents/${name}.agent.md`),
        ]),
      });
      for (const { file, fixes } of findingsIn(sandbox))
        if (FILES[basename(file.source.path, '-twin.json')]?.length === 2 && fixes?.[0]) applyFix(fixes[0]);
      findings = findingsIn(sandbox);
      run = await runCopilot(sandbox, { script: [shell('true')] });
    });

    for (const [name, [rule]] of Object.entries(FILES))
      it(`${rule}: ${name}`, () => {
        assert.deepEqual(
          about(`${name}-bad`).map((each) => [each.rule, each.severity]),
          [[rule, 'error']],
        );
        assert.deepEqual(
          about(`${name}-twin`).map(({ message }) => message),
          [],
        );
        assert.deepEqual([sandbox.has(`~/${name}-bad`), sandbox.has(`~/${name}-twin`)], [false, true]);
      });

    const skills = () =>
      dataOf(run, 'session.skills_loaded')
        .at(-1)
        .skills.map(({ path }) => path.split('/').at(-2));
    const agents = () =>
      run.requests[0].tools.find(({ name }) => name === 'task').input_schema.properties.agent_type.enum;
    for (const [kind, cases, loaded] of [
      ['skill', SKILLS, skills],
      ['agent', AGENTS, agents],
    ])
      for (const name of Object.keys(cases))
        it(`a dropped ${kind}: ${name}`, () => {
          const verdicts = ['bad', 'twin'].map((each) =>
            about(`${name}-${each}`).map(({ severity }) => severity),
          );
          assert.deepEqual(verdicts, [['error'], []]);
          assert.deepEqual(
            loaded().filter((each) => each.startsWith(`${name}-`)),
            [`${name}-twin`],
          );
        });
  });

  it('input-field, input-value: toolArgs is an object, and the model is asked for absolute paths', async () => {
    const reading = (filter) => `jq -r '${filter} // empty' | grep -q . && ${MARK}`;
    const testing = (pattern) => `[[ $(jq -r .toolArgs.path) == ${pattern} ]] && ${MARK}`;
    const cases = {
      parsed: ['input-field', reading('.toolArgs | fromjson? | .path'), reading('.toolArgs.path')],
      content: ['input-field', reading('.toolArgs.content'), reading('.toolArgs.file_text')],
      path: ['input-value', testing('src/*'), testing('*/src/*')],
    };
    const files = Object.entries(cases).flatMap(([name, [, ...commands]]) =>
      ['bad', 'twin'].map((side, index) => [
        `.github/hooks/${name}-${side}.json`,
        named(after({ bash: commands[index], matcher: 'create' }), `${name}-${side}`),
      ]),
    );
    const sandbox = new Sandbox({ ...Object.fromEntries(files), 'src/a': '' });
    const found = findingsIn(sandbox).filter(({ rule }) => rule.startsWith('input-'));
    const script = [call('create', { path: sandbox.path('src/b'), file_text: 'A' })];
    const { requests } = await runCopilot(sandbox, { script });
    for (const { name, input_schema: schema } of requests[0].tools)
      if (schema.properties?.path) assert.match(schema.properties.path.description, /absolute/, name);
    for (const [name, [rule]] of Object.entries(cases)) {
      const outcome = (side) => [
        found
          .filter(({ file }) => file.source.path.endsWith(`${name}-${side}.json`))
          .map((each) => each.rule),
        sandbox.has(`~/${name}-${side}`),
      ];
      assert.deepEqual(
        [outcome('bad'), outcome('twin')],
        [
          [[rule], false],
          [[], true],
        ],
        name,
      );
    }
  });

  describe("in Claude Code's settings", () => {
    const before = (command, keys) => ({ [CLAUDE]: { hooks: { PreToolUse: [entry(command, keys)] } } });
    const guard = (program, name, code) => ({
      ...before(`${program} "$CLAUDE_PROJECT_DIR/${name}"`, { matcher: 'Write' }),
      [name]: code,
    });
    const hasWritten = (sandbox) => sandbox.has('.env');
    const isGuarded = (sandbox) => !hasWritten(sandbox);
    const hasRun = (sandbox) => sandbox.has('~/NAME');
    const CASES = {
      'an empty matcher drops the file': [
        'hook-shape',
        /drops this whole file/,
        before(MARK, { matcher: '' }),
        hasRun,
      ],
      'exit code 1 blocks': [
        'exit-blocks',
        /pass on Claude Code, but blocks it on Copilot/,
        guard('sh', 'a.sh', 'test -f lint.cfg || { echo "lint is not installed" >&2; exit 1; }\n'),
        hasWritten,
      ],
      'a missing script blocks': [
        'script-missing',
        /also blocks every call/,
        before('node "$CLAUDE_PROJECT_DIR/gone.cjs"'),
        hasWritten,
        { 'gone.cjs': '' },
      ],
      'args are ignored': [
        'hook-key',
        /without them/,
        before('node', { args: ['-e', '0'] }),
        hasWritten,
        before('node -e 0'),
      ],
      'a guard in Node sees no path': [
        'input-field',
        /no tool_input.file_path .* It is tool_input.path/,
        guard(
          'node',
          'a.cjs',
          "const event = JSON.parse(require('fs').readFileSync(0, 'utf8'));\nif (/env$/.test(event.tool_input?.file_path)) process.exit(2);\n",
        ),
        isGuarded,
      ],
      'exit code 2 does not keep the agent going': [
        'hook-cannot-block',
        /no exit code makes Copilot block/,
        { [CLAUDE]: { hooks: { Stop: [entry(`grep -q 'active":true' || { echo Go on. >&2; exit 2; }`)] } } },
        (_, { requests }) => requests.length === 3,
        {
          [CLAUDE]: {
            hooks: {
              Stop: [entry(`grep -q 'active":true' || echo '{"decision":"block","reason":"Go on."}'`)],
            },
          },
        },
      ],
    };

    for (const [name, [rule, message, files, works, clean]] of Object.entries(CASES))
      it(`${rule}: ${name}`, async () => {
        const [bad, twin] = [new Sandbox(files), new Sandbox(files)];
        const found = (sandbox) =>
          findingsIn(sandbox).filter((each) => each.file.host.id === 'copilot' && each.rule === rule);
        assert.deepEqual(found(bad), [], 'Nothing shows yet that Copilot is used here.');
        [bad, twin].forEach(trustInCopilot);
        assert.match(found(bad)[0].message, message);
        if (clean) twin.write(clean);
        else applyFix(found(twin)[0].fixes.at(-1));
        const left = findingsIn(twin).filter((each) => each.rule === rule || each.severity === 'error');
        assert.deepEqual(
          left.map((each) => each.message),
          [],
        );
        const play = async (sandbox) => {
          const script = [call('create', { path: sandbox.path('.env'), file_text: 'A=1' })];
          return works(sandbox, await runCopilot(sandbox, { script }));
        };
        assert.deepEqual(await Promise.all([bad, twin].map(play)), [false, true]);
      });
  });
});
