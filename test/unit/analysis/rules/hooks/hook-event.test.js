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

  it('renames the key in JSON and YAML', () => {
    fixes(table(`⟦"stop"⟧: ${ENTRIES}`), table(`"Stop": ${ENTRIES}`));
    fixes({ [SKILL]: frontmatter('command: ls', '⟦stop⟧') }, { [SKILL]: frontmatter('command: ls', 'Stop') });
  });

  it('merges into an event that is there, and never advises a second of that name', () => {
    const other = ENTRIES.replace('true', 'ls');
    const files = table(`"Stop": ${other}, ⟦"stop"⟧: ${ENTRIES}`);
    reports('error', /Move what it holds into "Stop", which is there already\.$/, files);
    fixes(files, table(`"Stop": ${other.slice(0, -1)},${ENTRIES.slice(1)}`));
  });
});
