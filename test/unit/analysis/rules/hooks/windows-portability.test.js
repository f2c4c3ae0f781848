import { about, command, SETTINGS } from './fixtures.js';

describe('windows-portability', () => {
  const { reports, accepts, fixes } = about('windows-portability');

  it('notes a .sh file without an interpreter, once for a file', () => {
    reports('info', /Git Bash/, command('⟦./a.sh⟧ && ./b.sh'));
    fixes(command('⟦./a.sh⟧ -v'), command('bash ./a.sh -v'));
  });

  it('notes what only cmd.exe reads', () => {
    reports('info', /cmd\.exe/, command('node ⟦%USERPROFILE%/a.js⟧'));
    fixes(command('node ⟦.claude\\hooks\\a.js⟧'), command('node .claude/hooks/a.js'));
  });

  it('accepts escapes, a named interpreter and a personal file', () => {
    accepts(command('bash my\\ a.sh; printf "a\\nb.c"; date +%Y%m%d'), {
      '~/.claude/settings.json': command('./a.sh')[SETTINGS],
    });
  });
});
