import assert from 'node:assert/strict';
import { runClaude, toolResults, trustInClaude } from '../../support/claude.js';
import { succeeds } from '../../support/installed.js';
import { bash, call } from '../../support/model.js';
import { addTask, commitAll, tasks } from '../../support/tasks.js';
import { filesIn, runsOf, workflowProject } from '../../support/workflow.js';

const NAMES = ['cart', 'tax', 'total'];
const FILES = {
  'package.json': { scripts: { test: 'node --test' } },
  'src/half.js': 'module.exports = 1;\n',
  'src/stashed.js': 'module.exports = 1;\n',
};
const filesOf = (name) => [`src/${name}.js`, `test/${name}.test.js`];

/** Lets each caller go on once `count` have come. */
function meeting(count) {
  let open;
  const opened = new Promise((done) => (open = done));
  return () => (--count <= 0 && open(), opened);
}

/** A model that follows the skill's loop by what the commands tell it. `midway` is awaited between a task's two files. */
function worker(folder, { beforeStart, midway }) {
  async function* steps(task) {
    for (let id; (id ??= /^t-\w+/.exec(yield bash(`${task} next`))?.[0]);) {
      await beforeStart();
      const name = /Add (\w+)/.exec(yield bash(`${task} start ${id}`))?.[1];
      if (!name) {
        id = undefined;
        continue;
      }
      const [source, test] = filesOf(name);
      yield call('Write', { file_path: `${folder}/${source}`, content: 'module.exports = 1;\n' });
      await midway();
      yield bash(`mkdir -p test && echo "require('../${source}');" > ${test}`);
      id = /work loop goes on .* with (t-\w+)/.exec(yield bash(`${task} done ${id}`))?.[1];
      if (!id) return;
    }
  }
  let running;
  return async ({ messages }) => {
    running ??= steps(JSON.parse(`"${/follows `(node .*?)`/.exec(JSON.stringify(messages))[1]}"`));
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
    return (await running.next(results.at(-1)?.content)).value;
  };
}

describe('two agents and a person, with one story', () => {
  for (const mode of ['supervised', 'semi-auto', 'auto'])
    for (const [layout, folders] of Object.entries({
      'one checkout': ['.', '.'],
      'two worktrees': ['../one', '../two'],
    }))
      it(`do each task once, and keep their files apart, in ${mode} mode in ${layout}`, async () => {
        const sandbox = await workflowProject({ config: `mode: ${mode}\n`, board: {}, files: FILES });
        const story = await addTask(sandbox, 'Checkout', '--type', 'story');
        for (const name of NAMES) await addTask(sandbox, `Add ${name}`, '--story', story);
        commitAll(sandbox);
        const base = sandbox.git('rev-parse', 'HEAD').trim();
        const branches = folders.filter((folder) => folder !== '.').map((folder) => folder.slice(3));
        for (const branch of branches) sandbox.git('worktree', 'add', '-b', branch, `../${branch}`);
        trustInClaude(sandbox);

        const [desk] = folders;
        sandbox.write({ [`${desk}/src/stashed.js`]: 'module.exports = 2;\n' });
        sandbox.git('-C', desk, 'stash');
        const [beforeStart, bothAtWork] = [meeting(2), meeting(2)];
        let person;
        const midway = async () => {
          await bothAtWork();
          await (person ??= (async () => {
            sandbox.write({
              [`${desk}/private-notes.md`]: 'Mine',
              [`${desk}/src/half.js`]: 'module.exports = (',
            });
            sandbox.git('-C', desk, 'stash', 'pop');
          })());
        };
        const run = (cwd) =>
          runClaude(sandbox, {
            cwd,
            trusted: false,
            prompt: '/tackle-tasks work',
            script: worker(sandbox.path(cwd), { beforeStart, midway }),
            timeout: 280_000,
          });
        const runs = await Promise.all(folders.map(run));
        // That mode pauses after each task, so the person asks for the third.
        if (mode === 'supervised') runs.push(await run(folders[1]));
        const errors = runs.flatMap(toolResults).filter(({ is_error }) => is_error);
        assert.notEqual(errors.length, 0, 'Both went for the first task.');
        for (const { content } of errors) assert.match(content, /is (in progress by Claude Code|done in)/);

        const places = [...new Set(folders)];
        const ended = (await Promise.all(places.map((cwd) => runsOf(sandbox, { cwd }))))
          .flat()
          .filter(({ hook }) => hook === 'post-task');
        assert.deepEqual(
          ended.map(({ task }) => task.title).sort(),
          NAMES.map((name) => `Add ${name}`),
        );
        const commits = sandbox.git('rev-list', '--branches', `^${base}`).split('\n').filter(Boolean);
        assert.deepEqual(
          commits.map((id) => filesIn(sandbox, id)).sort(),
          mode === 'supervised' ? [] : NAMES.map(filesOf),
        );
        for (const id of commits) {
          sandbox.git('clone', '.', `../${id}`);
          sandbox.git('-C', `../${id}`, 'checkout', id);
          await succeeds(sandbox.run('node', ['--test'], { cwd: `../${id}` }));
        }

        for (const cwd of mode === 'supervised' ? places : []) {
          const done = await tasks(sandbox, 'list', '--status', 'done', { cwd });
          sandbox.git('-C', cwd, 'add', '.tackle/tasks', ...done.flatMap(({ files }) => files));
          sandbox.git('-C', cwd, 'commit', '-m', 'Reviewed');
        }
        for (const branch of branches) sandbox.git('merge', '--no-edit', branch);
        assert.deepEqual(
          (await tasks(sandbox, 'list')).map(({ status, files }) => [status, files]),
          [[], ...NAMES.map(filesOf)].map((files) => ['done', files]),
        );
        assert.equal(
          sandbox.git('-C', desk, 'status', '--porcelain'),
          ' M src/half.js\n M src/stashed.js\n?? private-notes.md\n',
        );
      }).timeout(600_000);
});
