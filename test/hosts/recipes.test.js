// Each command here is harmless, and stays in the temp project, even if a guard lets it through.
import assert from 'node:assert/strict';
import { RECIPES } from '../../src/setup/recipes/catalogue.ts';
import { openClaude, runClaude } from '../support/claude.js';
import { applyPatch, execCommand, openCodex, runCodex } from '../support/codex.js';
import { runCopilot, shell } from '../support/copilot.js';
import { runGemini, runShellCommand } from '../support/gemini.js';
import { succeeds } from '../support/installed.js';
import { bash, call } from '../support/model.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const HOSTS = {
  claude: {
    run: runClaude,
    shell: bash,
    write: (file_path, content) => call('Write', { file_path, content }),
    edit: (file_path) => [
      call('Read', { file_path }),
      call('Edit', { file_path, old_string: 'old', new_string: 'new' }),
    ],
  },
  codex: {
    run: runCodex,
    shell: execCommand,
    write: (path, text) => applyPatch(`*** Add File: ${path}`, `+${text.trim()}`),
    edit: (path) => [applyPatch(`*** Update File: ${path}`, '@@', '-old', '+new')],
  },
  gemini: {
    run: runGemini,
    shell: runShellCommand,
    write: (file_path, content) => call('write_file', { file_path, content }),
    edit: (file_path) => [
      call('replace', { file_path, old_string: 'old', new_string: 'new', instruction: 'Edit.' }),
    ],
  },
  copilot: {
    run: runCopilot,
    shell,
    write: (path, file_text) => call('create', { path, file_text }),
    edit: (path) => [call('edit', { path, old_str: 'old', new_str: 'new' })],
  },
};

const FILES = {
  'src/kept.txt': 'committed\n',
  'yarn.lock': 'old\n',
  'other.js': 'other=1\n',
  'package.json': {
    scripts: { test: 'echo run >> tests.log; echo 2 failing; exit 1' },
    devDependencies: { prettier: '*' },
  },
  'node_modules/prettier/package.json': { bin: 'format.cjs' },
  // It would show if it ran twice.
  'node_modules/prettier/format.cjs': `require('node:fs').appendFileSync(process.argv.at(-1), '// formatted\\n');`,
  // In place of the desktop's.
  '~/bin/notify-send': executable('#!/bin/sh\necho "$*" >> "$HOME/desktop.log"\n'),
  '~/bin/osascript': executable('#!/bin/sh\necho "$*" >> "$HOME/desktop.log"\n'),
};

async function projectWith(recipes, hosts) {
  const sandbox = new Sandbox(FILES);
  sandbox.variables.PATH = `${sandbox.path('~/bin')}:${sandbox.variables.PATH}`;
  sandbox.git('init');
  sandbox.git('add', 'src');
  sandbox.git('commit', '-m', 'Start');
  sandbox.write({ 'src/kept.txt': 'uncommitted\n' });
  for (const recipe of recipes) await succeeds(sandbox.tackle('hooks', 'add', recipe, '--host', hosts));
  return sandbox;
}

const toldModel = ({ requests }) => JSON.stringify(requests.at(-1));

describe('recipes, on the real hosts', () => {
  const cases = [
    ...Object.keys(HOSTS).map((id) => [id, id]),
    ['copilot', 'claude,copilot'],
    ['copilot', 'claude'],
  ];
  for (const [id, wired] of cases) {
    it(`each act once on ${id}, when added for ${wired}`, async () => {
      const { run, shell, write, edit } = HOSTS[id];
      const sandbox = await projectWith(Object.keys(RECIPES), wired);
      const script = [
        shell(`sh -c 'touch ran.txt; git reset --hard'`),
        shell('echo "git reset --hard" > about.txt'),
        shell('echo A=1 > .env'),
        write(sandbox.path('.env.local'), 'A=1\n'),
        ...edit(sandbox.path('yarn.lock')),
        write(sandbox.path('new.js'), 'total=1\n'),
      ];
      const result = await run(sandbox, { script, timeout: 180_000 });

      assert.equal(result.code, 0, result.stderr);
      assert.deepEqual(
        ['ran.txt', '.env', '.env.local'].filter((name) => sandbox.has(name)),
        [],
      );
      assert.deepEqual(
        ['src/kept.txt', 'about.txt', 'yarn.lock', 'new.js', 'other.js', 'tests.log'].map((name) =>
          sandbox.read(name),
        ),
        ['uncommitted\n', 'git reset --hard\n', 'old\n', 'total=1\n// formatted\n', 'other=1\n', 'run\n'],
      );
      for (const text of [
        /Blocked by guard-commands/,
        /yarn\.lock is protected/,
        /The tests fail.*2 failing/,
      ])
        assert.match(toldModel(result), text);
      // At the stop that was refused, and at the last one.
      assert.match(sandbox.read('~/desktop.log'), /^(.*my café The agent is done\.\n){2}$/);
    });
  }

  for (const [id, { run, shell, write }] of Object.entries(HOSTS)) {
    it(`block on ${id} where a guard lacks its library or Node`, async () => {
      const sandbox = await projectWith(['guard-commands', 'protect-files'], id);
      sandbox.remove('.tackle/recipes/lib/safety-net.min.cjs');
      const file = {
        claude: '.claude/settings.json',
        codex: '.codex/hooks.json',
        gemini: '.gemini/settings.json',
      }[id];
      // The same as a PATH without Node, which the hosts themselves may need.
      sandbox.edit(file ?? '.github/hooks/hooks.json', (text) =>
        text
          .replace(/"node( .*protect-files)/, '"no-such-node$1')
          .replace(/(Write|apply_patch|write_file)\|(Bash|run_shell)[\w|]*/, '$1'),
      );
      const script = [shell('touch ran.txt'), write(sandbox.path('new.txt'), 'text\n')];
      const result = await run(sandbox, { script, timeout: 180_000 });

      assert.deepEqual(
        ['ran.txt', 'new.txt'].filter((name) => sandbox.has(name)),
        [],
      );
      assert.match(toldModel(result), /guard-commands\.cjs could not run: Cannot find module/);
      assert.match(toldModel(result), /no-such-node|hook (errored|failed)/);
    });
  }

  const ESCALATED = { sandbox_permissions: 'require_escalated', justification: 'Needed.' };
  for (const [id, open, asking] of [
    ['claude', openClaude, bash('touch asked.txt')],
    ['codex', openCodex, execCommand('touch asked.txt', ESCALATED)],
  ]) {
    it(`notify while the terminal UI of ${id} waits for the user`, async () => {
      const sandbox = await projectWith(['notify'], id);
      const answers = [asking];
      const terminal = await open(sandbox, () => answers.shift());
      try {
        await terminal.submit('Make a file.');
        await eventually(() => assert.match(sandbox.read('~/desktop.log'), /waiting for you/));
        assert.ok(!sandbox.has('asked.txt'));
      } finally {
        await terminal.close();
      }
    });
  }
});
