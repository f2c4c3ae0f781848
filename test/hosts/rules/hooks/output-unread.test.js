import { hook, on, prove, runsScript } from './prove.js';

describe('output-unread, on Claude Code', () => {
  it('plain text after a call', () =>
    prove('output-unread', 'warning', {
      bad: on('PostToolUse', hook('echo Remember the zebra')),
      clean: on(
        'PostToolUse',
        hook(
          `echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Remember the zebra"}}'`,
        ),
      ),
      works: ({ requests }) => JSON.stringify(requests).includes('zebra'),
    }));

  const isTold = ({ requests }) => JSON.stringify(requests).includes('zebra');
  const after = (code) => runsScript(code, { event: 'PostToolUse', matcher: 'Bash' });

  it('a reason on stdout', () =>
    prove('output-unread', 'warning', { bad: after('echo Mind the zebra; exit 2'), works: isTold }));

  for (const code of [0, 1])
    it(`stderr with exit code ${code}`, () =>
      prove('output-unread', 'warning', {
        bad: after(`echo Mind the zebra >&2; exit ${code}`),
        clean: after('echo Mind the zebra >&2; exit 2'),
        works: isTold,
      }));

  it('a text in place of the result', () => {
    const answering = (updatedToolOutput) =>
      after(
        `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput } })}'`,
      );
    return prove('output-unread', 'warning', {
      bad: answering('zebra'),
      clean: answering({ stdout: 'zebra', stderr: '', interrupted: false }),
      works: isTold,
    });
  });

  it('JSON that is built by hand', async () => {
    const clean = after(`jq -n --arg out "$(printf 'a\\nzebra')" '{decision: "block", reason: $out}'`);
    const pasting = (out) => after(`printf '{"decision": "block", "reason": "%s"}' "$(${out})"`);
    for (const out of ["printf 'a\\nzebra'", 'git diff --no-index /dev/null animal'])
      await prove('output-unread', 'warning', {
        bad: { ...pasting(out), animal: 'zebra\n' },
        clean,
        works: isTold,
      });
  });

  it('a warning with exit code 1 before a call', () => {
    const guard = (code) => runsScript(`[ -e lock ] && exit 2; echo Mind the zebra, please ${code}`);
    return prove('output-unread', 'warning', {
      bad: guard('; exit 1'),
      clean: guard('>&2; exit 2'),
      works: isTold,
    });
  });

  it('context in a message for the user', () => {
    const answering = (filter) => after(`jq -n --arg context "$(echo zebra | cut -c1-9)" '${filter}'`);
    return prove('output-unread', 'warning', {
      bad: answering('{systemMessage: $context}'),
      clean: answering('{hookSpecificOutput: {hookEventName: "PostToolUse", additionalContext: $context}}'),
      works: isTold,
    });
  });
});
