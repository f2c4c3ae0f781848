// Records the start of a session, and briefs the agent on the tasks, notes and preferences.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.1.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  tackle.record(event);
  tackle.pruneLogs(event, { days: 30, megabytes: 200 });
  return tackle.replace(await tackle.taskBriefing(event));
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/session.cjs`);
  } catch {
    const systemMessage =
      "This project's Tackle hooks are idle, because Tackle's runtime is not on this machine. " +
      'To get it, open the project in VS Code with the Tackle extension, or run `tackle install`.';
    console.log(JSON.stringify({ systemMessage }));
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
