import fc from 'fast-check';

/** Seeded, so that a failure can be seen again. */
export function holds(...arbitrariesAndCheck) {
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: 20261231, numRuns: 300 });
}
