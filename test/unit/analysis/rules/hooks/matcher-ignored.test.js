import { about, AGENT, frontmatter, matcher } from './fixtures.js';

describe('matcher-ignored', () => {
  const { reports, accepts, fixes } = about('matcher-ignored');

  it('reports a matcher on an event that has none, and removes it', () => {
    reports('warning', /runs every time/, matcher('⟦deploy⟧', 'UserPromptSubmit'));
    fixes(matcher('⟦Bash⟧', 'Stop'), matcher(undefined, 'Stop'));
  });

  it("accepts one that matches all, and one on an agent's Stop", () => {
    const agent = frontmatter('command: ls', 'Stop').replace('- hooks', '- matcher: a\n      hooks');
    accepts(matcher('', 'Stop'), matcher('*', 'Stop'), matcher('.*', 'Stop'), { [AGENT]: agent });
  });
});
