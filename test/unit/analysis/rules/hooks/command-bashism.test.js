import { executable } from '../../../../support/sandbox.js';
import { about, command } from './fixtures.js';

describe('command-bashism', () => {
  const { reports, accepts, fixes } = about('command-bashism');

  it('says which of them also block', () => {
    reports('warning', /Only bash has <<<.*blocks every call/, command('jq . ⟦<<< "$x"⟧'));
    reports('warning', /Ubuntu\. Run/, command('⟦source x⟧'));
  });

  it('hands the command to bash', () => {
    fixes(command("⟦[[ a ]]⟧ && echo 'b'"), command("bash -c '[[ a ]] && echo '\\''b'\\'''"));
  });

  it('hands a script to bash', () => {
    fixes({ ...command('sh ⟦a.sh⟧'), 'a.sh': 'a=(1 2)\n' }, command('bash a.sh'));
    reports('warning', /line 2 uses/, { ...command('⟦./a.sh⟧'), 'a.sh': executable('#!/bin/sh\n[[ a ]]\n') });
  });

  it('accepts POSIX', () => {
    accepts(command('[ -n "${a:-b}" ] && . ./x >/dev/null 2>&1'));
  });
});
