import { executable } from '../../../support/sandbox.js';
import { DIR, MARK, prove, runs } from './prove.js';

const JS = "require('fs').writeFileSync(process.env.HOME + '/ran', '');\n";

describe('script-shebang, on Claude Code', () => {
  it('JavaScript without one', () =>
    prove('script-shebang', 'error', {
      bad: { ...runs(`"${DIR}/a.js"`), 'a.js': executable(JS) },
      blocks: true,
    }));

  it('a shell script without one, and no shell', () =>
    prove('script-shebang', 'error', {
      bad: { ...runs('${CLAUDE_PROJECT_DIR}/a.sh', { args: [] }), 'a.sh': executable(MARK) },
    }));
});
