import fc from 'fast-check';
import assert from 'node:assert/strict';
import { parse } from 'yaml';
import { Board } from '../../../../src/packs/tasks/board.ts';
import { withField, withItem } from '../../../../src/packs/tasks/edit.ts';
import { parseTask } from '../../../../src/packs/tasks/parse.ts';
import { holds } from '../../../support/properties.js';

const HAND_WRITTEN = `---
# comment-1
title: Old   # comment-2
owner: {name: "me"}
Blocked_By: # comment-3
  - a # comment-4
  # comment-5
  - b
reason: # comment-8
files: [x.js,   # comment-6
  y.js]
notes: |
  story: not a field
---
Body # comment-7
`;
const fieldsOf = (text) => parse(text.split(/^---\r?$/m)[1]);
const taskOf = (text) => parseTask({ path: 'a.md', text });

describe("a task's text", () => {
  const words = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom('---', 'a: b', 'a #b', 'null', '1e3', '[x]', 'a, b', '- a', 'a\nb'),
  );
  const change = fc.oneof(
    fc.tuple(fc.constantFrom('title', 'reason', 'story'), fc.option(words, { nil: undefined })),
    fc.tuple(fc.constantFrom('blockedBy', 'files'), fc.array(words, { maxLength: 3 })),
  );

  it('takes any value, and keeps the comments, unknown keys, body and line ends', () => {
    holds(fc.array(change, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'), (changes, lineEnd) => {
      const original = HAND_WRITTEN.replaceAll('\n', lineEnd);
      const text = changes.reduce((result, [field, value]) => withField(result, field, value), original);
      const { Blocked_By, 'blocked-by': blockedBy = Blocked_By, ...others } = fieldsOf(text);
      const fields = { ...others, blockedBy };
      for (const [field, value] of new Map(changes))
        assert.deepEqual(fields[field], value?.length ? value : undefined);
      for (let comment = 1; comment <= 8; comment++)
        assert.ok(text.includes(`# comment-${comment}${lineEnd}`));
      for (const kept of ['owner: {name: "me"}\n', 'notes: |\n  story: not a field\n'])
        assert.ok(text.includes(kept.replaceAll('\n', lineEnd)));
      assert.doesNotMatch(text.replaceAll(lineEnd, ''), /[\r\n]/);
    });
  });

  it('takes and drops fields in frontmatter that is indented or in braces', () => {
    for (const fields of ['  title: A\n  reason: B', '{title: A, reason: B}']) {
      const text = withField(withField(`---\n${fields}\n---\n`, 'files', ['a, b']), 'reason', undefined);
      assert.deepEqual(fieldsOf(text), { title: 'A', files: ['a, b'] });
    }
  });

  it('takes an item at the end of its section, or in a new one', () => {
    const text = '---\ntitle: A\n---\n## steps\n\n- [x] One\n\n## Mine\n';
    assert.equal(
      withItem(withItem(text, 'steps', 'Two'), 'notes', 'A\nB'),
      '---\ntitle: A\n---\n## steps\n\n- [x] One\n- [ ] Two\n\n## Mine\n\n## Notes\n\n- A\n  B\n',
    );
  });

  it('ends a section at a heading of its own level, and not in a block of code', () => {
    const body = '# Steps\n\n```\n# Not one\n```\n\n## Part\n';
    assert.equal(
      withItem(`---\n---\n${body}\n# Notes\n`, 'steps', 'A'),
      `---\n---\n${body}- [ ] A\n\n# Notes\n`,
    );
  });

  for (const [line, title] of Object.entries({
    'Fix #12': 'Fix #12',
    '#12 crashes': '#12 crashes',
    '2024 #1 and #2: both  # A comment': '2024 #1 and #2: both',
    'Fix it # A comment': 'Fix it',
    '"Fix it" #comment': 'Fix it',
  }))
    it(`has the title ${title} where it says ${line}, and can take another`, () => {
      for (const lineEnd of ['\n', '\r\n']) {
        const text = ['---', `title: ${line}`, `reason: ${line}`, '---', ''].join(lineEnd);
        assert.deepEqual([taskOf(text).title, taskOf(text).reason], [title, title]);
        const edited = withField(withField(text, 'title', 'New'), 'reason', undefined);
        assert.deepEqual([taskOf(edited).title, taskOf(edited).reason], ['New', undefined]);
        assert.deepEqual([edited.includes('comment'), /#\d/.test(edited)], [line.includes('comment'), false]);
      }
    });

  it('is read as people type it', () => {
    const { id, title, status, priority, blockedBy } = taskOf(
      '\r\n---\r\nTitle: 2024\r\nStatus: In Progress\r\npriority: HIGH\r\nblocked_by: T-1, t-2\r\n---',
    );
    assert.deepEqual(
      { id, title, status, priority, blockedBy },
      { id: 'a', title: '2024', status: 'in_progress', priority: 'high', blockedBy: ['t-1', 't-2'] },
    );
  });
});

describe('Board', () => {
  it('finds a cycle through just those tasks that can reach themselves, and calls all of them stuck', () => {
    holds(fc.array(fc.array(fc.nat(5), { maxLength: 2 }), { minLength: 6, maxLength: 6 }), (edges) => {
      const board = new Board(
        edges.map((targets, index) =>
          taskOf(`---\nid: t${index}\ntitle: A\nblocked-by: [${targets.map((each) => `t${each}`)}]\n---`),
        ),
      );
      board.tasks.forEach((task, index) => {
        const reached = new Set(edges[index]);
        for (const each of reached) for (const next of edges[each]) reached.add(next);
        const cycle = board.cycleThrough(task);
        assert.equal(cycle !== undefined, reached.has(index));
        assert.ok(
          !cycle ||
            (board.stuck().has(task) &&
              cycle.slice(1).every(({ id }, step) => cycle[step].blockedBy.includes(id))),
        );
      });
    });
  });
});
