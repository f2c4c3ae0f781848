import { about, handler, running } from './fixtures.js';

const onStop = (json, code = '') => ({
  ...handler(`{ "type": "command", "command": ${json} }`, 'Stop'),
  'stop.js': code,
});

describe('stop-loop', () => {
  const { reports, accepts } = about('stop-loop');

  it('reports each way to make the agent go on', () => {
    reports('warning', /stop_hook_active/, onStop('⟦"npm test || exit 2"⟧'));
    for (const code of [
      'process.exit(2)',
      "console.log(JSON.stringify({ decision: 'block' }))",
      "console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'Stop', additionalContext } }))",
      '// stop_hook_active\nprocess.exitCode = 2;',
    ])
      reports('warning', /stop_hook_active/, onStop('⟦"node stop.js"⟧', code));
  });

  it('accepts a hook that reads the flag, that may, or that cannot block', () => {
    accepts(
      onStop(
        '"node stop.js"',
        "if (!JSON.parse(require('fs').readFileSync(0)).stop_hook_active) process.exit(2)",
      ),
      onStop('"node stop.js"', "if (require('./lib').check()) process.exit(2)"),
      onStop('"node stop.js || true"', 'process.exit(2)'),
      onStop('"node stop.js"', 'process.exit(0)'),
    );
  });

  it('accepts a script that counts its own rounds', () => {
    accepts(
      running(
        'sh',
        'echo >> rounds; [ "$(wc -l < rounds)" -gt "$MAX_ATTEMPTS" ] || { echo More >&2; exit 2; }',
        { event: 'Stop' },
      ),
    );
  });

  it('accepts an answer that ends the turn', () => {
    accepts(onStop('"node stop.js"', 'console.log(JSON.stringify({ continue: false }))'));
  });
});
