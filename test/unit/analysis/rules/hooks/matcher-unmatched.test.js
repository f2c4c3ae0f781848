import { about, matcher, under } from './fixtures.js';

describe('matcher-unmatched', () => {
  const { reports, accepts, fixes } = about('matcher-unmatched');

  it("reports a loose pattern around another program's name for a tool", () => {
    const hooks =
      '{ "BeforeTool": [{ "matcher": "⟦.*run_command.*⟧", "hooks": [{ "type": "command", "command": "true" }] }] }';
    reports('warning', /run_shell_command/, { '.gemini/settings.json': `{ "hooks": ${hooks} }` });
  });

  it('mends names', () => {
    for (const [before, after] of [
      ['⟦bash⟧', 'Bash'],
      ['TodoWrite, ⟦write⟧', 'TodoWrite, Write'],
      ['⟦Edit Write⟧', 'Edit|Write'],
      ['⟦mcp__db⟧', 'mcp__db__.*'],
      ['⟦^bash$⟧', '^Bash$'],
    ])
      fixes(matcher(before), matcher(after));
    fixes(matcher('⟦Startup⟧', 'SessionStart'), matcher('startup', 'SessionStart'));
  });

  it('is an error only if the hook never runs', () => {
    reports('error', /Write "Bash"/, matcher('⟦bash⟧'));
    reports('error', /no valid regular expression/, matcher('⟦*.ts⟧'));
    reports('warning', /for "write"/, matcher('Edit|⟦write⟧'));
    reports('warning', /Unless yours does/, matcher('⟦Teleport⟧'));
    reports('warning', /matches no tool name/, matcher('⟦\\.tsx?$⟧'));
    reports('warning', /matches no tool name/, matcher('⟦tool == "Bash"⟧'));
  });

  it('moves a permission rule to "if"', () => {
    reports('error', /permission rule/, matcher('⟦Bash(*)⟧'));
    fixes(
      matcher('⟦Bash(git commit:*)⟧'),
      under(
        'PreToolUse',
        '[{"matcher":"Bash","hooks":[{"type":"command","command":"true","if": "Bash(git commit:*)"}]}]',
      ),
    );
  });

  it('accepts what matches, or may', () => {
    const fine = [
      '',
      '*',
      'Edit|MultiEdit|Write',
      'Bash|bash',
      'Task',
      'Bash(.*)',
      'Web(Fetch|Search)',
      'mcp__db__query',
      '^mcp__',
      '.*delete.*',
      '^(?!Read)',
    ];
    accepts(
      ...fine.map((text) => matcher(text)),
      matcher('reviewer', 'SubagentStop'),
      matcher('bash', 'Stop'),
    );
  });
});
