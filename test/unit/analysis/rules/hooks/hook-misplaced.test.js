import { about, SETTINGS, under } from './fixtures.js';

const ENTRIES = '[{"hooks":[{"type":"command","command":"true"}]}]';

describe('hook-misplaced', () => {
  const { reports, accepts, fixes } = about('hook-misplaced');

  it('tells hooks that never run from those that cost the file', () => {
    reports('error', /never runs these hooks/, { [SETTINGS]: `{ ⟦"Stop"⟧: ${ENTRIES} }` });
    reports('error', /drops this whole file/, { [SETTINGS]: `{ ⟦"_off"⟧: { "PreToolUse": ${ENTRIES} } }` });
  });

  it('accepts hooks that are set aside at no cost', () => {
    accepts({
      [SETTINGS]: `{ "_off": { "Stop": ${ENTRIES} }, "PreToolUse": [], "env": { "PreToolUse": "1" } }`,
    });
  });

  it('merges into a table or an event that is there', () => {
    const other = ENTRIES.replace('true', 'ls');
    const merged = under('Stop', `${other.slice(0, -1)},${ENTRIES.slice(1)}`);
    for (const stray of [`⟦"Stop"⟧: ${ENTRIES}`, `⟦"Hooks"⟧: { "Stop": ${ENTRIES} }`])
      fixes({ [SETTINGS]: `{ "hooks": { "Stop": ${other} }, ${stray} }` }, merged);
  });

  it('indents what it merges for its new depth', () => {
    const [own, stray] = [ENTRIES, ENTRIES.replace('true', 'ls')].map((text) => JSON.parse(text));
    for (const indent of [2, '\t']) {
      const write = (value) => ({
        [SETTINGS]: JSON.stringify(value, null, indent).replace('"⟦Stop⟧"', '⟦"Stop"⟧'),
      });
      fixes(write({ '⟦Stop⟧': stray, hooks: { Stop: own } }), write({ hooks: { Stop: [...own, ...stray] } }));
    }
  });

  it('moves an event into the table, or makes one', () => {
    fixes({ [SETTINGS]: `{ ⟦"Stop"⟧: ${ENTRIES} }` }, { [SETTINGS]: `{ "hooks": {"Stop":${ENTRIES}} }` });
    fixes(
      { [SETTINGS]: `{ "hooks": { "Setup": [] }, ⟦"Stop"⟧: ${ENTRIES} }` },
      { [SETTINGS]: `{ "hooks": { "Setup": [], "Stop": ${ENTRIES} } }` },
    );
    fixes({ [SETTINGS]: `{ ⟦"Hooks"⟧: { "Stop": ${ENTRIES} } }` }, under('Stop', ENTRIES));
  });
});
