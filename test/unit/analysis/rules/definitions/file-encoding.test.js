import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { AGENT, agent } from './fixtures.js';

const text = agent('color: café');
const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
const findingsOn = (content) =>
  findingsIn(new Sandbox({ [AGENT]: content })).map(
    ({ rule, severity, message }) => `${rule} ${severity}: ${message}`,
  );

describe('file-encoding', () => {
  for (const [title, content, expected] of [
    ['UTF-16', utf16(), /^file-encoding error: .* drops this agent: it is saved as UTF-16/],
    ['big-endian UTF-16', utf16().swap16(), /^file-encoding error: .*UTF-16/],
    ['UTF-16 with no byte order mark', utf16().subarray(2), /^file-encoding error: .*UTF-16/],
    ['bare carriage returns', text.replaceAll('\n', '\r'), /^file-encoding error: .*carriage return/],
    ['Latin-1', Buffer.from(text, 'latin1'), /^file-encoding warning: .*garbled/],
  ]) {
    it(`reports ${title}, and nothing that follows from it`, () => {
      const [finding, ...others] = findingsOn(content);
      assert.match(finding, expected);
      assert.deepEqual(others, []);
    });
  }

  it('accepts UTF-8 with a byte order mark and CRLF', () => {
    assert.deepEqual(findingsOn(`\ufeff${text.replaceAll('\n', '\r\n')}`), []);
  });
});
