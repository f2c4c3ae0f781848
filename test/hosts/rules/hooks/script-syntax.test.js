import { DIR, MARK, prove, runs } from './prove.js';

const MODULE = "import fs from 'fs';\nfs.writeFileSync(process.env.HOME + '/ran', '');\n";

describe('script-syntax, on Claude Code', () => {
  it('in a module', () =>
    prove('script-syntax', 'error', {
      bad: { ...runs(`node "${DIR}/a.mjs"`), 'a.mjs': `${MODULE}}` },
      clean: { 'a.mjs': MODULE },
    }));

  it('in a shell script', () =>
    prove('script-syntax', 'error', {
      bad: { ...runs(`bash "${DIR}/a.sh"`), 'a.sh': `if true; then ${MARK}` },
      clean: { 'a.sh': `if true; then ${MARK}; fi` },
      blocks: true,
    }));

  it('Python', () =>
    prove('script-syntax', 'error', {
      bad: { ...runs(`python3 "${DIR}/a.py" && ${MARK}`), 'a.py': 'if True:\npass\n' },
      clean: { 'a.py': 'if True:\n  pass\n' },
    }));
});
