import { about, handler, under } from './fixtures.js';

const withKey = (json) => handler(`{ "type": "command", "command": "true", ${json} }`);

describe('hook-key', () => {
  const { reports, accepts, fixes } = about('hook-key');

  it('says where a key belongs', () => {
    reports('warning', /belongs on the entry/, withKey('⟦"matcher"⟧: "Bash"'));
    reports(
      'warning',
      /belongs on each handler/,
      under('Stop', '[{ ⟦"timeout"⟧: 5, "hooks": [{ "type": "command", "command": "true" }] }]'),
    );
  });

  it('warns of an unknown key, but not of a remark', () => {
    reports('warning', /may strip it/, withKey('⟦"enabled"⟧: false'));
    accepts(withKey('"description": "Why", "id": "a", "_note": "b", "timeout": 5'));
  });

  it('mends a slip', () => {
    fixes(withKey('⟦"timout"⟧: 5'), withKey('"timeout": 5'));
  });
});
