import assert from 'node:assert/strict';
import { effectsOf, isNameOf } from '../../../../src/packs/tasks/files/commands.ts';
import { outlineCommand } from '../../../../src/sessions/activity/command-outline.ts';
import { Sandbox } from '../../../support/sandbox.js';

describe('what a logged command may have written', () => {
  const { project } = new Sandbox({ 'a.js': '', 'my b.js': '', 'out/c.js': '' });
  for (const [command, names, mayWriteAny] of [
    ['CI=1 npm test 2>&1 | tail -20', [], false],
    ['git stash && git stash pop', [], false],
    ['sed -n 1,5p a.js; cat a.js', [], false],
    ['sed -i s/a/b/ a.js "my b.js"', ['a.js', 'my b.js'], false],
    ['mkdir -p out && echo hello >> ./out/c.js', ['out/c.js'], false],
    ['git rm gone.js; rm -r out/', ['gone.js', 'out'], false],
    ['cat > a.js <<EOF\nEOF\ntouch unseen.js', ['a.js'], true],
    ['rm "$FILE"', [], true],
    ['npx prettier --write .', [], true],
    ['find . -name x -delete', [], true],
  ])
    it(JSON.stringify(command), () => {
      const effects = effectsOf(outlineCommand(command, project));
      assert.deepEqual([effects.names, effects.mayWriteAny], [names, mayWriteAny]);
    });

  it('names a file from any folder, or by a pattern, but not by a part of its name', () => {
    const names = ['a.js', '../src/a.js', '/work/src/a.js', 'src/*.js', 'rc/a.js', '.js', '*.ts', 'a+js'];
    assert.deepEqual(
      names.filter((name) => isNameOf(name, 'src/a.js')),
      names.slice(0, 4),
    );
  });
});
