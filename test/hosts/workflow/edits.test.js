import assert from 'node:assert/strict';
import { runClaude } from '../../support/claude.js';
import { applyPatch, execCommand, runCodex } from '../../support/codex.js';
import { runCopilot, shell } from '../../support/copilot.js';
import { runGemini, runShellCommand } from '../../support/gemini.js';
import { succeeds } from '../../support/installed.js';
import { bash, call } from '../../support/model.js';
import { commitAll } from '../../support/tasks.js';
import { workflowProject } from '../../support/workflow.js';

const TEXT = 'const a = 1;\n\tconst b = 1;\nconst c = 1;\n';
const FILES = {
  'own.js': TEXT,
  'both.js': TEXT,
  'crlf.js': `\ufeff${TEXT.replaceAll('\n', '\r\n')}`,
  'long.js': TEXT + '\t// A host keeps no copy of a long file.\n'.repeat(500),
};
const [from, to] = ['const b = 1;', 'const b = 2;  '];
const HOSTS = {
  claude: {
    run: runClaude,
    shell: bash,
    edit: (file_path) => [
      call('Read', { file_path }),
      call('Edit', { file_path, old_string: from, new_string: to }),
    ],
  },
  codex: {
    run: runCodex,
    shell: (command) => execCommand(command, { yield_time_ms: 30_000 }),
    edit: (path) => [applyPatch(`*** Update File: ${path}`, '@@', `-\t${from}`, `+\t${to}`)],
  },
  gemini: {
    run: runGemini,
    shell: runShellCommand,
    edit: (file_path) => [
      call('replace', { file_path, instruction: 'Two', old_string: from, new_string: to }),
    ],
  },
  copilot: { run: runCopilot, shell, edit: (path) => [call('edit', { path, old_str: from, new_str: to })] },
};

describe('a file that a person has edited before the agent did', () => {
  for (const [host, { run, shell, edit }] of Object.entries(HOSTS))
    it(`is the only one that is asked about, on ${host}`, async () => {
      const sandbox = await workflowProject({ config: 'mode: semi-auto\n', files: FILES, commit: false });
      await succeeds(sandbox.tackle('install', '--host', host));
      commitAll(sandbox);
      const task = 'node .claude/skills/tackle.cjs task';
      const steps = [
        shell(`${task} start a`),
        ...Object.keys(FILES).flatMap((name) => edit(sandbox.path(name))),
        shell("cat > new.js <<'END'\nconst d = 1;\nEND"),
        shell(`${task} done a`),
      ];
      const script = (_, index) => {
        if (index === 1) sandbox.write({ 'both.js': `${TEXT}// Private\n` });
        return steps[index];
      };
      const { requests } = await run(sandbox, { script, timeout: 200_000 });
      for (const name of Object.keys(FILES)) assert.match(sandbox.read(name), /b = 2/);
      assert.equal(
        /Are these files part of a\? (.*?\))\. Run/.exec(JSON.stringify(requests.at(-1)))?.[1],
        'both.js (a command, a formatter or someone else has changed it)',
      );
    }).timeout(300_000);
});
