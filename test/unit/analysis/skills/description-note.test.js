import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { healthIn, markdown } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

function notesOn(descriptions, { keys = '', folder = '.claude/skills' } = {}) {
  const files = Object.entries(descriptions).map(([name, text]) => [
    `${folder}/${name}/SKILL.md`,
    markdown(`name: ${name}\ndescription: ${JSON.stringify(text)}\n${keys}`),
  ]);
  const { rows } = healthIn(new Sandbox(Object.fromEntries(files)));
  return Object.fromEntries(
    rows.flatMap(({ name, skill }) => (skill.note ? [[name, skill.note.split(',')[0]]] : [])),
  );
}

describe('the note on a description', () => {
  it('names each that gives the model nothing to choose by', () => {
    const [vague, placeholder] = [
      'Its description says no more than its name',
      'Its description is a placeholder',
    ];
    assert.deepEqual(
      notesOn({
        a: 'Helps with various tasks.',
        b: 'A useful skill. Use when needed.',
        'code-review': 'Code reviewing helper',
        c: 'TODO',
        d: '[TODO: Complete this, and say when to use it]',
        e: 'Replace with description of the skill',
        f: '',
        g: 'Fills in PDF forms.',
        h: 'fills in PDF forms.',
      }),
      {
        a: vague,
        b: vague,
        'code-review': vague,
        c: placeholder,
        d: placeholder,
        e: placeholder,
        f: 'It has no description',
        g: 'Its description is the same as that of h',
        h: 'Its description is the same as that of g',
      },
    );
  });

  it('leaves alone one that is short, in another script, or about a word that marks a placeholder', () => {
    const fine = {
      deploy: 'Deploy to production',
      a: '提交前检查代码',
      b: 'Проверяет код',
      todo: 'TODO comments: finds and sorts them',
      c: 'Write a description of a pull request',
      d: 'Placeholder images for mockups',
    };
    assert.deepEqual(notesOn(fine), {});
  });

  it('counts when_to_use, and says nothing where the model never gets the description', () => {
    assert.deepEqual(notesOn({ a: 'Helper' }, { keys: 'when_to_use: Before a release' }), {});
    assert.deepEqual(notesOn({ a: 'Helper' }, { keys: 'disable-model-invocation: true' }), {});
    assert.deepEqual(notesOn({ a: 'Helper' }, { folder: '.codex/skills' }), {});
  });
});
