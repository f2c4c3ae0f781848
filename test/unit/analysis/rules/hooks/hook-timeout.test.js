import { about, handler } from './fixtures.js';

const timeout = (json) => handler(`{ "type": "command", "command": "true", "timeout": ${json} }`);
const atEnd = (json) => handler(`{ "type": "command", "command": ${json} }`, 'SessionEnd');

describe('hook-timeout', () => {
  const { reports, accepts, fixes } = about('hook-timeout');

  it('takes a round number of milliseconds for one', () => {
    reports('warning', /83 minutes/, timeout('⟦5000⟧'));
    fixes(timeout('⟦1500⟧'), timeout('1.5'));
    accepts(timeout('600'), timeout('1800'), timeout('3600'));
  });

  it('gives slow work at the end of a session more time', () => {
    fixes(atEnd('⟦"npm test"⟧'), atEnd('"npm test", "timeout": 30'));
    for (const host of ['claude', 'codex', 'gemini']) reports('warning', /./, atEnd(`⟦"${host} --help"⟧`));
    accepts(atEnd('"rm -f /tmp/x"'));
  });
});
