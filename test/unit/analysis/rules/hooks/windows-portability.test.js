import { about, command, SETTINGS } from './fixtures.js';

describe('windows-portability', () => {
  const { reports, accepts, fixes } = about('windows-portability');

  it('notes shell syntax that Codex would hand to PowerShell', () => {
    const inCodex = (keys) => ({
      '.codex/hooks.json': `{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", ${keys} }] }] } }`,
    });
    reports('info', /add "commandWindows"/, inCodex('"command": ⟦"if [ -f a ]; then cat a; fi"⟧'));
    accepts(inCodex('"command": "if [ -f a ]; then cat a; fi", "commandWindows": "type a"'));
  });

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
