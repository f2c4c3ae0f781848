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

  it('moves an event into the table, or makes one', () => {
    fixes({ [SETTINGS]: `{ ⟦"Stop"⟧: ${ENTRIES} }` }, { [SETTINGS]: `{ "hooks": {"Stop":${ENTRIES}} }` });
    fixes(
      { [SETTINGS]: `{ "hooks": { "Setup": [] }, ⟦"Stop"⟧: ${ENTRIES} }` },
      { [SETTINGS]: `{ "hooks": { "Setup": [], "Stop": ${ENTRIES} } }` },
    );
    fixes({ [SETTINGS]: `{ ⟦"Hooks"⟧: { "Stop": ${ENTRIES} } }` }, under('Stop', ENTRIES));
  });
});
