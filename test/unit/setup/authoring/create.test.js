import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import {
  matcherProblem,
  nameProblem,
  newAgent,
  newHook,
  newSkill,
} from '../../../../src/setup/authoring/create.ts';
import { stringAt } from '../../../../src/formats/tree.ts';
import { HOSTS } from '../../../../src/hosts/index.ts';
import { parseFrontmatter } from '../../../../src/formats/frontmatter.ts';
import { holds } from '../../../support/properties.js';
import { executable, Sandbox } from '../../../support/sandbox.js';
import {
  applied,
  assertClean,
  assertRefused,
  definition,
  inventoryOf,
  LOCAL,
  PROJECT,
  USER,
  windowsStyle,
} from './support.js';

const EVENTS = [...HOSTS.claude.hookFacts.events.keys()];
const LANGUAGES = ['node', 'sh', 'python'];
const GUARD = { scope: 'project', event: 'PreToolUse', matcher: 'Bash', name: 'guard', language: 'node' };
const commandIn = (sandbox, file) => Object.values(sandbox.readJson(file).hooks)[0].at(-1).hooks[0].command;

describe('a new skill or agent', () => {
  it('lands in its scope and passes every rule', () => {
    const sandbox = new Sandbox();
    const description = 'Reviews a diff. Use before a commit.';
    const skill = applied(
      newSkill(inventoryOf(sandbox), HOSTS.claude, { scope: 'user', name: 'review', description }),
    );
    const agent = applied(
      newAgent(inventoryOf(sandbox), HOSTS.claude, {
        scope: 'project',
        name: '404',
        description,
        tools: ['Read', 'Grep'],
      }),
    );
    assert.equal(skill.open, sandbox.path('~/.claude/skills/review/SKILL.md'));
    assert.equal(agent.open, sandbox.path('.claude/agents/404.md'));
    assert.ok(
      sandbox
        .read(agent.open)
        .startsWith(`---\nname: "404"\ndescription: ${description}\ntools: Read, Grep\n---\n`),
    );
    assertClean(sandbox);
  });

  it('keeps any description as text', () => {
    const inventory = inventoryOf(new Sandbox());
    const awkward = fc.constantFrom(
      ...`"|'|: | #|---|-|\n|\r\n|\t|\\|[|{|&a|*a|no|null|1| |\u2028|\u0085|\ufeff|日本|😀`.split('|'),
    );
    const description = fc
      .array(fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 3 }), fc.constant('Use it')))
      .map((pieces) => pieces.join(''))
      .filter((text) => text.trim() !== '');
    holds(description, fc.constantFrom(newSkill, newAgent), (description, create) => {
      const [{ text }] = create(inventory, HOSTS.claude, {
        scope: 'project',
        name: 'a',
        description,
      }).changes;
      const { root, problem, cutOff } = parseFrontmatter(text);
      assert.deepEqual([stringAt(root, 'description'), problem, cutOff], [description, undefined, undefined]);
    });
  });

  it('is refused with a blank or overlong description, a misspelt tool or the local scope', () => {
    const inventory = inventoryOf(new Sandbox());
    const agent = { scope: 'project', name: 'a', description: 'Does it.' };
    assertRefused(
      () => newSkill(inventory, HOSTS.claude, { ...agent, description: ' ' }),
      /Say what it does/,
    );
    assertRefused(
      () => newSkill(inventory, HOSTS.claude, { ...agent, description: 'a'.repeat(2000) }),
      /at most 1536/,
    );
    assertRefused(() => newAgent(inventory, HOSTS.claude, { ...agent, tools: ['read'] }), /Read/);
    assertRefused(() => newAgent(inventory, HOSTS.claude, { ...agent, scope: 'local' }), /no local agents/);
  });
});

describe('a name', () => {
  it('must be valid and free in every scope', () => {
    const sandbox = new Sandbox({
      '~/.claude/skills/mine/SKILL.md': definition('mine'),
      '.claude/commands/sync.md': 'Sync.',
      '.claude/skills/notes/todo.txt': '',
      '.claude/agents/file.md': definition('inner'),
      '.claude/hooks/guard.sh': '',
    });
    symlinkSync('gone', sandbox.path('.claude/hooks/dangling.py'));
    const problem = (kind, name) => nameProblem(inventoryOf(sandbox), HOSTS.claude, kind, 'project', name);
    for (const name of ['', 'My Skill', '../up', '-a', 'a---b', 'a:b'])
      assert.match(problem('skill', name), /lowercase/);
    assert.match(problem('skill', 'a'.repeat(65)), /at most 64/);
    assert.match(problem('skill', 'nul'), /Windows/);
    assert.match(problem('skill', 'init'), /built-in/);
    assert.equal(problem('skill', 'mine'), '~/.claude/skills/mine/SKILL.md already has this name.');
    for (const taken of [
      'skill sync',
      'skill notes',
      'agent file',
      'agent inner',
      'hook guard',
      'hook dangling',
    ])
      assert.match(problem(...taken.split(' ')), /already has/);
    assert.equal(problem('agent', 'mine'), undefined);
  });
});

describe('a matcher', () => {
  it('is judged by the rules', () => {
    const inventory = inventoryOf(new Sandbox());
    for (const fine of ['', '*', 'Edit|Write', 'mcp__github__.*'])
      assert.equal(matcherProblem(inventory, HOSTS.claude, 'PreToolUse', fine), undefined);
    assert.match(matcherProblem(inventory, HOSTS.claude, 'PreToolUse', 'bash'), /Write "Bash"/);
    assert.match(
      matcherProblem(inventory, HOSTS.claude, 'PreToolUse', 'Bash(git commit:*)'),
      /permission rule/,
    );
    assert.match(matcherProblem(inventory, HOSTS.claude, 'Stop', 'Bash'), /takes no matcher/);
    assertRefused(() => newHook(inventory, HOSTS.claude, { ...GUARD, matcher: 'bash' }), /Write "Bash"/);
  });
});

describe('a new hook', () => {
  for (const scope of ['project', 'local', 'user']) {
    it(`passes every rule in the ${scope} scope, for every event and language`, () => {
      for (const language of LANGUAGES) {
        const sandbox = new Sandbox();
        for (const event of EVENTS)
          applied(
            newHook(inventoryOf(sandbox), HOSTS.claude, {
              scope,
              event,
              name: event.toLowerCase(),
              language,
            }),
          );
        assert.equal(inventoryOf(sandbox).files[0].hooks.length, EVENTS.length);
        assertClean(sandbox);
      }
    });
  }

  for (const language of LANGUAGES) {
    it(`in ${language} is silent as it is, and its example blocks a Stop only once`, async () => {
      const sandbox = new Sandbox();
      const { open } = applied(
        newHook(inventoryOf(sandbox), HOSTS.claude, { scope: 'user', event: 'Stop', name: 'a', language }),
      );
      const run = (stop_hook_active) =>
        sandbox.run('sh', ['-c', commandIn(sandbox, USER)], { input: JSON.stringify({ stop_hook_active }) });
      const silent = { code: 0, stdout: '', stderr: '' };
      assert.deepEqual(await run(false), silent);
      sandbox.edit(open, (text) => text.replace(/^(#|\/\/) {3}/m, ''));
      assert.deepEqual(await run(false), { code: 2, stdout: '', stderr: 'The reason.\n' });
      assert.deepEqual(await run(true), silent);
      assertClean(sandbox);
    });
  }

  it("keeps the indents, line ends, byte order mark and other people's entries", () => {
    const theirs =
      '{\n    "hooks": {\n        "PreToolUse": [\n            { "hooks": [ {"type":"command","command":"true"} ] }';
    const ours = `,
            {
                "matcher": "Bash",
                "hooks": [
                    {
                        "type": "command",
                        "command": "node \\"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.cjs\\""
                    }
                ]
            }`;
    const end = '\n        ]\n    }\n}';
    const sandbox = new Sandbox({ [PROJECT]: windowsStyle(theirs + end) });
    applied(newHook(inventoryOf(sandbox), HOSTS.claude, GUARD));
    assert.equal(sandbox.read(PROJECT), windowsStyle(theirs + ours + end));
  });

  it('follows a configuration folder that was moved', () => {
    const sandbox = new Sandbox();
    sandbox.variables.CLAUDE_CONFIG_DIR = sandbox.path("../it's here");
    applied(newHook(inventoryOf(sandbox), HOSTS.claude, { ...GUARD, scope: 'user' }));
    assert.equal(inventoryOf(sandbox).files[0].hooks[0].script, sandbox.path("../it's here/hooks/guard.cjs"));
    assertClean(sandbox);
  });

  it('wires a script that exists, once', () => {
    const sandbox = new Sandbox({
      'tools/a $b.py': 'pass\n',
      'tools/bare': '#!/bin/sh\n',
      '~/bin/mine.sh': executable('#!/bin/bash\n'),
    });
    const wire = (scope, name) =>
      newHook(inventoryOf(sandbox), HOSTS.claude, { scope, event: 'Stop', script: sandbox.path(name) });
    for (const [scope, file, script, command] of [
      ['project', PROJECT, 'tools/a $b.py', 'python3 "$CLAUDE_PROJECT_DIR/tools/a \\$b.py"'],
      ['project', PROJECT, 'tools/bare', '"$CLAUDE_PROJECT_DIR/tools/bare"'],
      ['local', LOCAL, '~/bin/mine.sh', '"$HOME/bin/mine.sh"'],
    ]) {
      applied(wire(scope, script));
      assert.equal(commandIn(sandbox, file), command);
    }
    assertClean(sandbox);
    assertRefused(() => wire('project', 'tools/bare'), /already has this hook/);
    assertRefused(() => wire('project', '~/bin/mine.sh'), /outside the project/);
  });

  it('is refused where it could not work', () => {
    const refused = (files, hook, reason) => {
      const sandbox = new Sandbox(files);
      const script = hook.script && { script: sandbox.path(hook.script) };
      assertRefused(
        () => newHook(inventoryOf(sandbox), HOSTS.claude, { ...GUARD, ...hook, ...script }),
        reason,
      );
    };
    refused({ [PROJECT]: '{\n  "a": 1,\n}' }, {}, /line 2: JSON allows no trailing comma/);
    refused({ [PROJECT]: { model: 5 } }, {}, /line 2 .*drops this whole file/);
    refused({}, { event: 'preToolUse' }, /no event named/);
    refused({}, { script: 'gone.sh' }, /not a file/);
    refused({ 'notes.txt': 'Hello' }, { script: 'notes.txt' }, /#! line/);
    refused({ 'a.cjs': 'if (' }, { script: 'a.cjs' }, /a\.cjs/);
  });
});
