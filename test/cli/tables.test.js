import assert from 'node:assert/strict';
import { succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

describe('a table', () => {
  it('lines its columns up by what a terminal shows', async () => {
    // Each is six columns wide.
    const names = ['review', '日本語', '한국어', 'ab👩‍💻cd', 'cafe\u0301-1', 'señora'];
    const sandbox = new Sandbox(
      Object.fromEntries(
        [...names, 'a-longer-name'].map((name) => [
          `.claude/commands/${name}.md`,
          '---\ndescription: Does one thing.\n---\nDo it.\n',
        ]),
      ),
    );
    const { stdout } = await succeeds(sandbox.tackle('status'));
    const lineOf = (name) => stdout.split('\n').find((line) => line.includes(` ${name} `));
    for (const name of names) assert.equal(lineOf(name).replaceAll(name, 'review'), lineOf('review'));
  });
});
