import fc from 'fast-check';
import assert from 'node:assert/strict';
import { linesFromEnd } from '../../../../src/platform/lines.ts';
import { markdownOf } from '../../../../src/packs/context/handoff/markdown.ts';
import { recapOf } from '../../../../src/packs/context/handoff/recap.ts';
import { holds } from '../../../support/properties.js';
import { Sandbox } from '../../../support/sandbox.js';

const EMPTY = {
  host: 'claude',
  session: 's',
  time: 't',
  reason: 'It ended.',
  prompts: [],
  tasks: [],
  files: [],
  failedCommands: [],
  cwd: '.',
};
const headingsOf = (text) => text.match(/^#.*/gm).filter((line) => line !== '## Earlier instructions');

describe('a handoff', () => {
  it('keeps its shape and stays under 8,000 characters, whatever the session holds', () => {
    const piece = fc.constantFrom(
      '\n## Tasks\n',
      '\r# x',
      '```',
      'Never do that. ',
      '\x1b[2J',
      '\n',
      'word '.repeat(90),
      '😀',
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 30 }).map((pieces) => pieces.join(''));
    const texts = fc.array(text, { maxLength: 25, size: 'max' });
    holds(texts, texts, (prompts, names) => {
      const handoff = markdownOf({
        ...EMPTY,
        prompts,
        files: names,
        tasks: names.map((title) => ({ id: 'a1', status: 'pending', title })),
        failedCommands: names.map((command) => ({ command, exitCode: 1 })),
      });
      assert.deepEqual(headingsOf(handoff), headingsOf(markdownOf(EMPTY)));
      assert.ok(handoff.length < 8000 && handoff.isWellFormed() && !handoff.includes('\x1b'));
    });
  });

  it('keeps a rule from long ago, and what stands at either end of a pasted log', () => {
    const chatter = Array.from({ length: 200 }, (_, n) => `I don't see the change in handler ${n}.`);
    const paste = `Why this?\n${'at frame\n'.repeat(50_000)}Answer in French.`;
    const handoff = markdownOf({
      ...EMPTY,
      prompts: [paste, ...chatter, 'Thanks. Never edit billing.js.', 'Speed up the cart.'],
    });
    assert.match(
      handoff,
      /Goal\s+> Speed up the cart\.[^]*> Never edit billing\.js\.[^]*Why this\?.*Answer in French\.\s+## Tasks/,
    );
  });

  it('carries on the instructions of the handoff that its session began with', () => {
    const first = { ...EMPTY, prompts: ['Keep prices in øre.\nAnd in tests.', 'Speed up the cart.'] };
    const second = markdownOf({ ...EMPTY, prompts: ['Thanks.', `Go on.\n\n${markdownOf(first)}`] });
    assert.equal(second, markdownOf({ ...EMPTY, prompts: ['Thanks.', ...first.prompts] }));
  });

  it('has no secret from a prompt or a command, nor what a command writes into a file', () => {
    const handoff = markdownOf({
      ...EMPTY,
      prompts: ['The password is hunter2.', 'Use API_KEY=hunter2'],
      failedCommands: ['curl -u me:hunter2 localhost', 'cat > a <<E\nhunter2\nE', './login me hunter2'].map(
        (command) => ({
          command,
        }),
      ),
    });
    assert.doesNotMatch(handoff, /hunter2/);
    assert.match(handoff, /`curl -u …`\n- `cat > a …`\n- `\.\/login …`/);
  });

  it('lists only edits that were made and commands that ran and failed', () => {
    const events = [
      [{ nature: 'edit', files: ['made'] }, 'ok'],
      [{ nature: 'edit', files: ['denied'] }, 'unfinished'],
      [{ command: 'test' }, 'failed'],
      [{ command: 'test' }, 'ok'],
      [{ command: 'lint' }, 'ok'],
      [{ command: 'lint' }, 'failed'],
      [{ command: 'denied' }, 'unfinished'],
    ].flatMap(([fields, outcome], id) => [
      { kind: 'call', id, ...fields },
      { kind: 'result', id, outcome },
    ]);
    const { files, failedCommands } = recapOf(events.reverse());
    assert.deepEqual(files, ['made']);
    assert.deepEqual(
      failedCommands.map(({ command, passedLater }) => [command, passedLater]),
      [
        ['lint', false],
        ['test', true],
      ],
    );
  });
});

describe('linesFromEnd', () => {
  it('gives the lines of any file in reverse, across its chunks', () => {
    const sandbox = new Sandbox();
    const line = fc.nat(3).chain((size) => fc.nat(10 ** (2 + size)).map((length) => '€'.repeat(length)));
    holds(fc.array(line, { minLength: 2, maxLength: 8 }), (lines) => {
      sandbox.write({ file: lines.join('\n') });
      assert.deepEqual([...linesFromEnd(sandbox.path('file'))], lines.toReversed());
    });
  });
});
