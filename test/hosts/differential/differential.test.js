import assert from 'node:assert/strict';
import { compare } from './compare.js';

/** For a longer run, such as `SEEDS=100-600`. */
const [first, last] = process.env.SEEDS?.split('-').map(Number) ?? [];

for (const [host, inCi] of Object.entries({ claude: 6, codex: 4, gemini: 2 })) {
  describe(`the rows agree with ${host} on the made-up configuration`, () => {
    for (let seed = first ?? 1; seed <= (last ?? inCi); seed++)
      it(`${seed}`, async () => {
        const { disagreements, files } = await compare(host, seed);
        assert.deepEqual(disagreements, [], [...disagreements, JSON.stringify(files, null, 2)].join('\n'));
      });
  });
}
