import { about, SETTINGS } from './fixtures.js';

describe('settings-ignored', () => {
  it('marks a value that costs only itself', () => {
    about('settings-ignored').reports('warning', /ignores this setting/, {
      [SETTINGS]: '{ "teammateMode": ⟦"split"⟧ }',
    });
    about('settings-value').accepts({ [SETTINGS]: '{ "teammateMode": "split" }' });
  });
});
