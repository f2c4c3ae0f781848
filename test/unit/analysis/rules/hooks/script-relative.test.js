import { about, command, DIR, frontmatter, SKILL } from './fixtures.js';

const withScript = (files) => ({ ...files, 'sub/a.py': '' });

describe('script-relative', () => {
  const { reports, accepts, fixes } = about('script-relative');

  it('says what happens after a cd', () => {
    reports('warning', /used cd.*blocks every call/, withScript(command('python3 ⟦sub/a.py⟧')));
  });

  it('starts a script, or a cd, from the project', () => {
    fixes(withScript(command('python3 ⟦./sub/a.py⟧ -v')), command(`python3 "${DIR}/sub/a.py" -v`));
    fixes(withScript(command('cd ⟦sub⟧ && python3 a.py')), command(`cd "${DIR}/sub" && python3 a.py`));
    fixes(
      withScript(command("bash -c 'python3 ⟦sub/a.py⟧'")),
      command(`bash -c 'python3 "${DIR}/sub/a.py"'`),
    );
    fixes(
      withScript(command('python3', { args: ['⟦sub/a.py⟧'] })),
      command('python3', { args: ['${CLAUDE_PROJECT_DIR}/sub/a.py'] }),
    );
  });

  it('keeps the style of a YAML value, and its line ends', () => {
    const skill = (yaml) => ({ [SKILL]: frontmatter(yaml).replaceAll('\n', '\r\n') });
    for (const style of [
      "command: 'echo ''a''; python3 @'",
      'command: |\n            ls\n            python3 @',
      'command: >-\n            python3\n            @',
    ])
      fixes(
        withScript(skill(style.replace('@', '⟦sub/a.py⟧'))),
        skill(style.replace('@', () => `"${DIR}/sub/a.py"`)),
      );
  });

  it('accepts a path that follows a cd to a fixed folder', () => {
    accepts(withScript(command(`cd "${DIR}" && python3 sub/a.py`)));
  });
});
