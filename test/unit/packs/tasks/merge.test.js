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
  it('takes the changes of two branches to different fields', () => {
    const sandbox = new Sandbox(
      Object.fromEntries(
        Object.entries(OTHERS).map(([id, type]) => [taskFile(id), taskText({ title: id, type })]),
      ),
    );
    const others = currentBoard(sandbox.project).tasks;
    const first = new TaskDraft(sandbox.project, others, {});
    const { id, name } = changes.add('Work')(first);
    first.save();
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
    const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(5));
    const edits = fc.array(edit, { maxLength: 6, size: 'max' });
    const property = fc.property(edits, edits, edits, fc.boolean(), (earlier, ours, more, isCrlf) => {
      const theirs = more.filter(([field]) => !ours.some(([taken]) => taken === field));
      const base = after(isCrlf ? fresh.replaceAll('\n', '\r\n') : fresh, earlier);
      sandbox.write({ base, ours: after(base, ours), theirs: after(base, theirs) });
      const merged = sandbox.git('merge-file', '--stdout', 'ours', 'base', 'theirs');
      assert.deepEqual(meaning(merged), meaning(after(base, [...ours, ...theirs])));
    });
    fc.assert(property, { seed: 20261231, numRuns: 100 });
  });

  it('has its conflict markers named, in the fields or below them, but not in an example', () => {
    const conflict = '<<<<<<< HEAD\r\npriority: low\r\n=======\r\npriority: high\r\n>>>>>>> side\r\n';
    const problemWith = (text) => parseTask({ path: 'a.md', text }).message;
    assert.match(problemWith(`---\ntitle: A\n${conflict}---\n`), /conflict markers/);
    assert.match(problemWith(`---\ntitle: A\n---\n${conflict}`), /conflict markers/);
    assert.equal(problemWith(`---\ntitle: A\n---\n\`\`\`diff\n${conflict}\`\`\`\n`), undefined);
  });
});
