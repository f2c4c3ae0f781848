import assert from 'node:assert/strict';
import fc from 'fast-check';
import * as changes from '../../../../src/packs/tasks/changes.ts';
import { TaskDraft } from '../../../../src/packs/tasks/draft.ts';
import { parseTask } from '../../../../src/packs/tasks/parse.ts';
import { bodyOf, currentBoard } from '../../../../src/packs/tasks/read.ts';
import { Sandbox } from '../../../support/sandbox.js';
import { taskFile, taskText } from '../../../support/tasks.js';

const setting = (fields) => (id) => (draft) => draft.set(draft.board.get(id), fields);
const updating = (details) => (id) => changes.update(id, details);
/** The ways to change each field. */
const EDITS = {
  title: [updating({ title: 'New: title' })],
  priority: [updating({ priority: 'high' }), updating({ priority: 'low' })],
  type: [updating({ type: 'bug' })],
  story: [updating({ story: 's1' }), updating({ story: 's2' }), updating({ story: 'none' })],
  epic: [updating({ epic: 'e' }), updating({ epic: 'none' })],
  blockedBy: [updating({ blockedBy: ['x'] }), updating({ blockedBy: ['y'] }), setting({ blockedBy: [] })],
  status: [
    setting({ status: 'in_progress', started: '2026-01-01', reason: undefined, completed: undefined }),
    setting({ status: 'blocked', reason: 'Later' }),
    setting({ status: 'done', completed: '2026-01-02', reason: undefined, files: ['a.js', 'b.js'] }),
  ],
  notes: [updating({ notes: 'A note' })],
  steps: [updating({ steps: ['A step'] })],
};
const OTHERS = { s1: 'story', s2: 'story', e: 'epic', x: 'bug', y: 'bug' };

describe("a task's file, in git's merge", () => {
  for (const [origin, old] of Object.entries({
    'by a command': undefined,
    'by 0.1.0, and formatted':
      '---\nid: a\ntitle: Work\nstatus: pending\npriority: medium\ntype: feature\nblocked-by:\n  - x\ncreated: 2026-01-01\nupdated: 2026-01-01\n---\n\n## Notes\n',
    'by hand, and formatted': '---\n# Why\nTitle: Work # now\nown: |\n  a\n\n  b\n# End\n---\n\n## Notes\n',
  }))
    it(`takes the changes of two branches to different fields, if it was written ${origin}`, () => {
      const sandbox = new Sandbox(
        Object.fromEntries(
          Object.entries(OTHERS).map(([id, type]) => [taskFile(id), taskText({ title: id, type })]),
        ),
      );
      const others = currentBoard(sandbox.project).tasks;
      if (old) sandbox.write({ [taskFile('a')]: old });
      const first = new TaskDraft(sandbox.project, currentBoard(sandbox.project).tasks, {});
      const { id, name } = old ? first.board.get('a') : changes.add('Work')(first);
      if (old) assert.ok(first.layOut(first.board.get(id)));
      first.save();
      assert.equal(first.layOut(first.board.get(id)), false);
      const path = `.tackle/tasks/${name}`;
      const read = (text) => parseTask({ path: name, text });
      const after = (text, edits) => {
        sandbox.write({ [path]: text });
        const draft = new TaskDraft(sandbox.project, [...others, read(text)], {});
        for (const [field, way] of edits) EDITS[field][way % EDITS[field].length](id)(draft);
        draft.save();
        return sandbox.read(path);
      };
      const meaning = (text) => (
        sandbox.write({ [path]: text }),
        [read(text), bodyOf(sandbox.project, { name })]
      );
      const fresh = sandbox.read(path);
      for (const line of old?.split('\n') ?? []) assert.ok(fresh.split('\n').includes(line), line);
      const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(5));
      const edits = fc.array(edit, { maxLength: 6, size: 'max' });
      const property = fc.property(edits, edits, edits, fc.boolean(), (earlier, ours, more, isCrlf) => {
        const theirs = more.filter(([field]) => !ours.some(([taken]) => taken === field));
        const base = after(isCrlf ? fresh.replaceAll('\n', '\r\n') : fresh, earlier);
        sandbox.write({ base, ours: after(base, ours), theirs: after(base, theirs) });
        const merged = sandbox.git('merge-file', '--stdout', 'ours', 'base', 'theirs');
        assert.deepEqual(meaning(merged), meaning(after(base, [...ours, ...theirs])));
      });
      fc.assert(property, { seed: 20261231, numRuns: old ? 40 : 100 });
    });

  it('has its conflict markers named, in the fields or below them, but not in an example', () => {
    const conflict = '<<<<<<< HEAD\r\npriority: low\r\n=======\r\npriority: high\r\n>>>>>>> side\r\n';
    const problemWith = (text) => parseTask({ path: 'a.md', text }).message;
    assert.match(problemWith(`---\ntitle: A\n${conflict}---\n`), /conflict markers/);
    assert.match(problemWith(`---\ntitle: A\n---\n${conflict}`), /conflict markers/);
    assert.equal(problemWith(`---\ntitle: A\n---\n\`\`\`diff\n${conflict}\`\`\`\n`), undefined);
  });
});
