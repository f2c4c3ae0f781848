// Records that a turn has stopped, and reminds of tasks in progress and of changes that no task covers.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  tackle.record(event);
  // The user sees this at once, and the agent with the next prompt.
  return tackle.replace(await tackle.taskReminder(event));
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/session.cjs`);
  } catch {
    console.log('{}');
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
