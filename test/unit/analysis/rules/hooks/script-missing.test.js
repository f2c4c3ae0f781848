import assert from 'node:assert/strict';
import { about, command, DIR, frontmatter, SETTINGS, SKILL, verdicts, withPlugin } from './fixtures.js';

describe('script-missing', () => {
  const { reports, accepts, fixes } = about('script-missing');

  it('says so only where the failure also blocks', () => {
    reports(
      'error',
      /a\.py does not exist\. It exits with 2, so it also blocks every call/,
      command(`python3 ⟦"${DIR}/a.py"⟧`),
    );
    reports('error', /Because of "onFailure"/, command('node ⟦a.js⟧', { onFailure: 'block' }));
    for (const line of [
      'node ⟦a.js⟧',
      'bash ⟦a.sh⟧',
      '⟦./a.sh⟧',
      'python3 ⟦a.py⟧ | cat',
      'python3 ⟦a.py⟧; true',
    ])
      reports('error', /exist\. Correct/, command(line));
  });

  it('only warns where the command allows for failure', () => {
    for (const line of ['python3 ⟦a.py⟧ || true', 'grep -q x && node ⟦a.js⟧'])
      reports('warning', /exist/, command(line));
  });

  it('accepts what is checked first, made first or unknown', () => {
    const lines = [
      '[ -f a.js ] && node a.js',
      '[ -x a.sh ] || exit 0; ./a.sh',
      'npm run build && node dist/a.js',
      'node "$TOOLS/a.js"',
      'cd "$X" && node a.js',
      'python3 -m a.b',
      'npx @scope/tool',
      'bun run lint',
    ];
    accepts(...lines.map((line) => command(line)), { ...command('node ./lib/a'), 'lib/a.js': '' });
  });

  it('explains the form without a shell', () => {
    reports('error', /no shell/, { ...command('node', { args: [`⟦${DIR}/a.js⟧`] }), 'a.js': '' });
    accepts({ ...command('node', { args: ['${CLAUDE_PROJECT_DIR}/a.js'] }), 'a.js': '' });
  });

  it('offers a script of nearly that name', () => {
    const fix = fixes(
      { ...command(`node ⟦"${DIR}/format.js"⟧`), 'format.cjs': '' },
      command(`node "${DIR}/format.cjs"`),
    );
    assert.ok(fix.needsReview);
  });

  it("offers the script in the skill's own folder", () => {
    fixes(
      { [SKILL]: frontmatter('command: sh ⟦scripts/a.sh⟧'), '.claude/skills/s/scripts/a.sh': '' },
      { [SKILL]: frontmatter('command: "sh \\"${CLAUDE_PLUGIN_ROOT}/scripts/a.sh\\""') },
    );
  });

  it("holds a plugin to its own scripts, and not to the project's", () => {
    const running = (path) =>
      verdicts(withPlugin({ 'hooks/hooks.json': command(`node "${path}"`)[SETTINGS] }));
    assert.deepEqual(running('${CLAUDE_PLUGIN_ROOT}/a.js'), ['script-missing: error']);
    assert.deepEqual(running(`${DIR}/a.js`), ['script-missing: warning']);
  });

  it('reports a first cd to a folder that is not there', () => {
    reports('error', /no folder web\./, command(`cd ⟦"${DIR}/web"⟧ && npm test`));
    accepts(
      { ...command('cd web && npm test'), 'web/package.json': '{}' },
      command('mkdir -p web && cd web && npm test'),
      command('cd web || exit 0; npm test'),
      command('cd web; npm test'),
      command('cd - && npm test'),
    );
  });
});
