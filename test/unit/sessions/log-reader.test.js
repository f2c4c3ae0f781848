import fc from 'fast-check';
import assert from 'node:assert/strict';
import { appendFileSync, truncateSync } from 'node:fs';
import { LogReader } from '../../../src/sessions/activity/log-reader.ts';
import { doneLine, logOf } from '../../support/entries.js';
import { holds } from '../../support/properties.js';
import { Sandbox } from '../../support/sandbox.js';

const LOG = logOf('s');
const readerOf = (sandbox) => new LogReader(sandbox.project, 'claude-s');
const idsIn = (text) =>
  readerOf(new Sandbox({ [LOG]: text }))
    .readRecording()
    .calls.map(({ id }) => id);

describe('LogReader', () => {
  it('gives each step once, wherever the writes are cut', () => {
    const bytes = Buffer.from(['a', 'é', '日本', '😀'].map((id, index) => doneLine(id, index)).join(''));
    const sandbox = new Sandbox();
    holds(fc.array(fc.nat(bytes.length), { maxLength: 4 }), (cuts) => {
      sandbox.write({ [LOG]: '' });
      const reader = readerOf(sandbox);
      const ids = [...cuts.toSorted((a, b) => a - b), bytes.length].flatMap((cut, index, all) => {
        appendFileSync(sandbox.path(LOG), bytes.subarray(all[index - 1] ?? 0, cut));
        return reader.readRecording().calls.map(({ id }) => id);
      });
      assert.deepEqual(ids, ['a', 'é', '日本', '😀']);
    });
  });

  it('skips lines that are torn or foreign, and those only', () => {
    assert.deepEqual(
      idsIn(`${doneLine('a')}{"schemaV\nnull\n{"event":1}\n${doneLine('b', 1)}${doneLine('c').slice(0, 99)}`),
      ['a', 'b'],
    );
  });

  it('reads a log that an editor has saved with a BOM, CRLF, blank lines and no last line end', () => {
    assert.deepEqual(idsIn(`\ufeff${doneLine('a')}\n${doneLine('b', 1).trim()}`.replaceAll('\n', '\r\n')), [
      'a',
      'b',
    ]);
  });

  it('refuses a log past its limit', () => {
    const sandbox = new Sandbox({ [LOG]: '' });
    truncateSync(sandbox.path(LOG), 257 * 1024 * 1024);
    assert.throws(() => readerOf(sandbox).readRecording(), /limit of 256 MB/);
  });
});
