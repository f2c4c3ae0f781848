import { realpathSync } from 'node:fs';
import { MARK, prove, runs } from './prove.js';

describe('command-bashism, on Claude Code', () => {
  it('a here-string, where /bin/sh is dash', function () {
    if (!realpathSync('/bin/sh').endsWith('dash')) this.skip();
    return prove('command-bashism', 'warning', { bad: runs(`cat <<< 'a' && ${MARK}`), blocks: true });
  });
});
