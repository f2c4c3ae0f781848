/** The median of what each function measures. They take turns, so that a busy moment on the machine falls on all alike. */
export async function mediansInTurns(rounds, measures) {
  const values = measures.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measures.entries()) values[index].push(await measure(round));
  return values.map((each) => each.toSorted((a, b) => a - b)[rounds >> 1]);
}
