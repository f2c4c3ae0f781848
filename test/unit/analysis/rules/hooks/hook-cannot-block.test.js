import { about, command, handler } from './fixtures.js';

const guard = (code) => ({ ...command('python3 guard.py'), 'guard.py': code });

describe('hook-cannot-block', () => {
  const { reports, accepts, fixes } = about('hook-cannot-block');

  it('changes an exit 1 that is meant to refuse', () => {
    const run = (json) => handler(`{ "type": "command", "command": ${json} }`);
    fixes(run('⟦"echo Blocked >&2; exit 1"⟧'), run('"echo Blocked >&2; exit 2"'));
  });

  it('reads the script', () => {
    reports('warning', /To block, exit with 2/, {
      ...handler('{ "type": "command", "command": ⟦"python3 guard.py"⟧ }'),
      'guard.py': 'print("Denied")\nsys.exit(1)\n',
    });
  });

  it('accepts a script that can block, that may, or that only fails', () => {
    accepts(
      guard('print("Denied")\nsys.exit(2)\nsys.exit(1)'),
      guard('print("Denied")\nsys.exit(main())\nsys.exit(1)'),
      guard('# Never blocking\nsys.exit(1)'),
      command('echo Blocked; exit 1', { event: 'PostToolUse' }),
    );
  });

  it('takes a blocking hook out of the background', () => {
    fixes(
      handler('{ "type": "command", "command": "exit 2", "async": ⟦true⟧ }'),
      handler('{ "type": "command", "command": "exit 2" }'),
    );
    accepts(command('ls', { async: true }));
  });
});
