import assert from 'node:assert/strict';
import { about, frontmatter, SETTINGS, SKILL } from './fixtures.js';

const ENTRIES = '[{ "hooks": [{ "type": "command", "command": "true" }] }]';
const table = (members) => ({ [SETTINGS]: `{ "hooks": { ${members} } }` });

describe('hook-event', () => {
  const { reports, accepts, fixes } = about('hook-event');

  it("names the event for a slip, and for another host's name", () => {
    reports('error', /Did you mean "PreToolUse"/, table(`⟦"pre_tool_use"⟧: ${ENTRIES}`));
    reports('error', /Did you mean "PostToolUse"/, table(`⟦"AfterTool"⟧: ${ENTRIES}`));
  });

  it('only warns of an event that may be new', () => {
    reports('warning', /Unless yours is newer/, table(`⟦"toString"⟧: ${ENTRIES}`));
  });

  it('says when the file is dropped for it', () => {
    reports('error', /drops this whole file/, table(`⟦"hooks"⟧: { "PreToolUse": ${ENTRIES} }`));
  });

  it('accepts a remark', () => {
    accepts(table(`"_comment": "Why", "Stop": ${ENTRIES}`));
  });

  it('renames the key in JSON and YAML, but never onto one that is there', () => {
    fixes(table(`⟦"stop"⟧: ${ENTRIES}`), table(`"Stop": ${ENTRIES}`));
    fixes({ [SKILL]: frontmatter('command: ls', '⟦stop⟧') }, { [SKILL]: frontmatter('command: ls', 'Stop') });
    assert.deepEqual(
      reports('error', /Stop/, table(`"Stop": [], ⟦"stop"⟧: ${ENTRIES}`)).findings[0].fixes,
      [],
    );
  });
});
