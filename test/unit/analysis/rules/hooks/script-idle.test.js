import { about, command } from './fixtures.js';

const script = (line, code) => ({ ...command(line), [line.split(' ')[1]]: code });

describe('script-idle', () => {
  const { reports, accepts } = about('script-idle');

  it('reports a script that calls none of its functions', () => {
    reports('warning', /only defines/, script('python3 h.py', 'import sys\ndef ⟦main⟧():\n    sys.exit(2)'));
    reports('warning', /only defines/, script('bash h.sh', 'set -e\n⟦main⟧() { exit 2; }'));
    reports(
      'warning',
      /only defines/,
      script('node h.js', "const fs = require('fs');\n⟦module.exports⟧ = () => fs.rmSync('a');"),
    );
  });

  it('accepts one that does, or may', () => {
    accepts(
      script('node h.js', 'function main() {}\nif (require.main === module) main();'),
      script('python3 h.py', 'import hooks\n@hooks.on\ndef main():\n    pass'),
    );
  });

  it('takes constants for no work', () => {
    const constants = 'from pathlib import Path\nLOG = Path(__file__).parent / "log"\n';
    reports('warning', /only defines/, script('python3 h.py', `${constants}def ⟦main⟧():\n    pass`));
    accepts(script('python3 h.py', `${constants}def main():\n    pass\nLOG.touch()`));
  });
});
