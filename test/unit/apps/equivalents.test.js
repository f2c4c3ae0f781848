import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandsIn, EQUIVALENTS, inEditorWords } from '../../../src/apps/extension/equivalents.ts';
import { REPOSITORY } from '../../support/sandbox.js';

/** Their words go only to a terminal, to the agent or into a file. */
const NEVER_IN_EDITOR = [
  'apps/cli/',
  'apps/hook-runtime/',
  'packs/context/structure.ts',
  'packs/tasks/session/',
  'setup/components/runtime.ts',
  'setup/plugin/',
];
/** Their words are shown as they are, with no button. */
const SHOWN_AS_WRITTEN = ['analysis/rules/', 'analysis/status/', 'health/rows/', 'hosts/', 'apps/'];

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');
const isIn = (folders) => (file) => folders.some((folder) => file.startsWith(folder));

/** Each command of the CLI that a string in a file names. */
function mentionsIn(file) {
  const code = read(`src/${file}`).replace(/^\s*(\/\/|\/?\*).*/gm, '');
  return Array.from(code.matchAll(/(?:`|run )(tackle [a-z][a-z -]*)/g), ([, command]) => command);
}

describe("the CLI's commands in the editor's messages", () => {
  const files = readdirSync(join(REPOSITORY, 'src'), { recursive: true })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.tsx?$/.test(file) && !isIn(NEVER_IN_EDITOR)(file));

  it('each have an equivalent there', () => {
    const mentions = files.flatMap((file) => mentionsIn(file).map((command) => ({ file, command })));
    assert.ok(mentions.length > 10);
    const lacking = mentions.filter(
      ({ file, command }) =>
        isIn(SHOWN_AS_WRITTEN)(file) || commandsIn(inEditorWords(`\`${command}\``)).length === 0,
    );
    assert.deepEqual(lacking, []);
  });

  it('are named as the palette names them', () => {
    const { commands } = JSON.parse(read('package.json')).contributes;
    for (const { command, title } of Object.values(EQUIVALENTS).filter(
      (each) => !/focus$/.test(each.command),
    ))
      assert.equal(commands.find((each) => each.command === command)?.title, title);
  });

  it('give way to that name, whatever their arguments', () => {
    const text = inEditorWords(
      'Run `tackle task start T-1`, and then `tackle update`. Not `tackle updated`.',
    );
    assert.equal(text, 'Run "Tackle: Start Task", and then "Tackle: Update All". Not `tackle updated`.');
    assert.deepEqual(
      commandsIn(text).map(({ command }) => command),
      ['tackle.updateAll', 'tackle.startTask'],
    );
  });
});
