import { about, command } from './fixtures.js';

describe('command-syntax', () => {
  const { reports, accepts } = about('command-syntax');

  it('points from the fault to the end, and says that it blocks', () => {
    reports('error', /unterminated double quote.*blocks every call/, command('echo \t⟦"a⟧'));
  });

  it('says nothing of blocking where the hook cannot', () => {
    reports('error', /quote\)\.$/, command('echo ⟦"a⟧', { async: true }));
    reports('error', /quote\)\.$/, command('echo ⟦"a⟧', { event: 'PostToolUse' }));
  });

  it('reads the code for bash -c and node -e', () => {
    reports('error', /code for bash/, command("bash -c ⟦'if true'⟧"));
    reports('error', /code for node/, command('node -e ⟦"if ("⟧'));
  });

  it('accepts what no POSIX shell will read', () => {
    accepts(
      command('if ($x) { "a" }', { shell: 'powershell' }),
      command('echo', { args: ['"'] }),
      command('node -e "$CODE ("'),
    );
  });
});
