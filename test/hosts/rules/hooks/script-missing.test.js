import { DIR, hook, MARK, prove, runs, skillWith } from './prove.js';

const JS = "require('fs').writeFileSync(`${process.env.HOME}/ran`, '');";

describe('script-missing, on Claude Code', () => {
  it('sh blocks the call', () =>
    prove('script-missing', 'error', {
      bad: { ...runs(`sh "${DIR}/chek.sh"`), 'check.sh': MARK },
      blocks: true,
    }));

  it('node does not', () =>
    prove('script-missing', 'error', { bad: { ...runs(`node "${DIR}/a.js"`), 'a.cjs': JS } }));

  it('unless the hook asks for it', () =>
    prove('script-missing', 'error', {
      bad: { ...runs(`node "${DIR}/a.js"`, { onFailure: 'block' }), 'a.cjs': JS },
      blocks: true,
    }));

  it('a variable without braces in args', () =>
    prove('script-missing', 'error', { bad: { ...runs('bash', { args: [`${DIR}/a.sh`] }), 'a.sh': MARK } }));

  it("a path from the skill's folder", () =>
    prove('script-missing', 'error', {
      bad: {
        ...skillWith({ PreToolUse: [{ hooks: [hook('bash ./a.sh')] }] }),
        '.claude/skills/a/a.sh': MARK,
      },
      prompt: '/a',
    }));

  it('a cd to a folder that is not there', () =>
    prove('script-missing', 'error', {
      bad: runs(`cd "${DIR}/web" && ${MARK}`),
      clean: { 'web/index.html': '' },
      blocks: true,
    }));
});
