import { about, movedTo, running } from './fixtures.js';

const guard = (names, keys) => running('py', `if data["tool_name"] in (${names},):\n    sys.exit(2)`, keys);

describe('input-value', () => {
  const { reports, accepts, fixes } = about('input-value');

  it('changes a name that the host never sends', () => {
    fixes(guard('⟦"Task"⟧', { matcher: 'Task' }), guard('"Agent"', { matcher: 'Task' }));
    fixes(guard('⟦"bash"⟧'), guard('"Bash"'));
    reports('warning', /It sends "apply_patch"/, movedTo('.codex/hooks.json', guard('⟦"Edit"⟧, "Write"')));
  });

  it('reports a script that acts only for other tools or events', () => {
    reports('warning', /never "Read"/, guard('⟦"Read"⟧', { matcher: 'Bash' }));
    reports(
      'warning',
      /never "Stop"/,
      running('js', "if (data.hook_event_name === ⟦'Stop'⟧) process.exit(2)"),
    );
  });

  it('accepts both names, and more tools than the matcher has', () => {
    accepts(
      guard('"Task", "Agent"'),
      guard('"Bash", "Read", "MultiEdit"', { matcher: 'Bash' }),
      guard('"mcp__a__b"'),
    );
  });

  it("accepts another host's tool beside the host's own", () => {
    accepts(
      running('py', 'if data["tool_name"] in ("Bash", "apply_patch"):\n    sys.exit(2)', {
        matcher: 'Bash|Edit',
      }),
    );
  });
});
