// Writes a handoff as a turn or the session ends.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  const failure = await tackle.asFailure(event);
  if (failure) tackle.record(failure);
  tackle.writeHandoff(failure ?? event, { cooldownMinutes: 3 });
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
