import { isBlocked, prove, runs, runsScript } from './prove.js';

describe('hook-cannot-block, on Claude Code', () => {
  it('exit 1', () =>
    prove('hook-cannot-block', 'warning', { bad: runs('echo Blocked >&2; exit 1'), works: isBlocked }));

  it('exit 2 in the background', () =>
    prove('hook-cannot-block', 'warning', { bad: runs('exit 2', { async: true }), works: isBlocked }));

  it('exit 2 behind || true', () =>
    prove('hook-cannot-block', 'warning', {
      bad: runsScript('echo Blocked >&2; exit 2', { after: ' || true' }),
      works: isBlocked,
    }));

  it('an event that cannot block', () => {
    const refusing = (event) => runsScript('echo Blocked >&2; exit 2', { event });
    return prove('hook-cannot-block', 'warning', {
      bad: refusing('SessionStart'),
      clean: refusing('UserPromptSubmit'),
      works: ({ requests }) => requests.length === 0,
    });
  });

  it('a checker in a pipe', () => {
    const gate = 'node --check a.js 2>&1 | tail -5 || exit 2';
    return prove('hook-cannot-block', 'warning', {
      bad: { ...runsScript(gate), 'a.js': '(' },
      clean: runsScript('node --check a.js || exit 2'),
      works: isBlocked,
    });
  });

  it('the exit code of a checker', () =>
    prove('hook-cannot-block', 'warning', {
      bad: { ...runsScript('node --check a.js'), 'a.js': '(' },
      clean: runsScript('node --check a.js || exit 2'),
      works: isBlocked,
    }));

  it('an end of the turn in place of a block', () => {
    const once = (answer) =>
      runsScript(`jq -e .stop_hook_active > /dev/null || echo '${JSON.stringify(answer)}'`, {
        event: 'Stop',
      });
    return prove('hook-cannot-block', 'warning', {
      bad: once({ continue: false, stopReason: 'Please continue' }),
      clean: once({ decision: 'block', reason: 'Please continue' }),
      script: [],
      works: ({ requests }) => requests.length === 2,
    });
  });

  it('an error that is thrown', () =>
    prove('hook-cannot-block', 'warning', {
      bad: runs(`node -e 'throw new Error("Blocked")'`),
      clean: runs(`node -e 'console.error("Blocked"); process.exit(2)'`),
      works: isBlocked,
    }));
});
