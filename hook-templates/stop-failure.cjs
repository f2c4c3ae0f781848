// Writes a handoff when a rate limit or an outage stops the agent, and has the editor say so.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  const failure = await tackle.asFailure(event);
  if (failure) {
    tackle.writeHandoff(failure);
    tackle.record(failure);
  }
  return tackle.observe();
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/handoff.cjs`);
  } catch {
    console.log('{}');
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
