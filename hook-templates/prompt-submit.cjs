// Suggests the pending task that a prompt seems to ask for, and passes on the last turn's reminder.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  return tackle.replace(tackle.lastTaskReminder(event), await tackle.taskSuggestion(event));
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/prompt.cjs`);
  } catch {
    console.log('{}');
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
