import assert from 'node:assert/strict';
import { Sandbox } from '../../../../support/sandbox.js';
import { about, AGENT, command, DIR, frontmatter, verdicts } from './fixtures.js';

describe('variable-unquoted', () => {
  const { reports, accepts, fixes } = about('variable-unquoted');

  it('is an error where the path has a space, and a warning elsewhere', () => {
    reports('error', /holds a space here.*blocks every call/, command(`python3 ⟦${DIR}⟧/a.py`));
    const plain = new Sandbox({ ...command(`node ${DIR}/a.js`), 'a.js': '' }, { name: 'plain' });
    assert.deepEqual(verdicts(plain), ['variable-unquoted: warning']);
  });

  it('quotes the variable in JSON and at the start of a plain YAML value', () => {
    fixes(command(`cd ⟦${DIR}⟧ && ls`), command(`cd "${DIR}" && ls`));
    fixes(
      { [AGENT]: frontmatter(`command: ⟦${DIR}⟧/a.sh # why`) },
      { [AGENT]: frontmatter(`command: "\\"${DIR}\\"/a.sh" # why`) },
    );
  });

  it('accepts the places where the shell does not split', () => {
    accepts(
      command(`a=${DIR}; ls "${DIR}" >${DIR}/log; echo ${DIR}; case ${DIR} in *) ;; esac`),
      command('ls', { args: ['${CLAUDE_PROJECT_DIR}'] }),
    );
  });
});
