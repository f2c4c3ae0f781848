import { about, command } from './fixtures.js';

describe('hook-condition', () => {
  const { reports, accepts, fixes } = about('hook-condition');

  it('reports a condition where there is no call, and removes it', () => {
    fixes(command('true', { event: 'Stop', if: '⟦Bash⟧' }), command('true', { event: 'Stop' }));
  });

  it('reports two rules in one', () => {
    for (const rule of ['⟦Bash(a)|Edit⟧', '⟦Bash(a) || Bash(b)⟧'])
      reports('error', /exactly one/, command('true', { if: rule }));
  });

  it("mends the tool's name", () => {
    fixes(command('true', { if: '⟦bash(git *)⟧' }), command('true', { if: 'Bash(git *)' }));
  });

  it('accepts one rule', () => {
    accepts(
      ...['', 'Edit(*.ts)', 'Bash(a | b)', 'mcp__db__query'].map((rule) => command('true', { if: rule })),
    );
  });
});
