import { about, command } from './fixtures.js';

describe('script-not-executable', () => {
  const { reports, accepts, fixes } = about('script-not-executable');

  it('sets the run bit', () => {
    const files = { ...command('⟦./a.sh⟧'), 'a.sh': '#!/bin/sh\n' };
    reports('error', /chmod \+x/, files);
    fixes(files, { 'a.sh': '#!/bin/sh\n' });
  });

  it('accepts a script that needs none, or gets it first', () => {
    accepts(
      ...['sh a.py', 'uv run ./a.py', 'chmod +x a.py && ./a.py'].map((line) => ({
        ...command(line),
        'a.py': '',
      })),
    );
  });
});
