// Records the start of a session, and briefs the agent on the tasks, notes and preferences.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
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
    console.log(JSON.stringify({ systemMessage: noticeOnce(home) }));
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}

// Someone who does not have Tackle is told once on this machine.
function noticeOnce(home) {
  try {
    const { mkdirSync, writeFileSync } = require('node:fs');
    mkdirSync(home, { recursive: true });
    writeFileSync(`${home}/notice-shown`, '', { flag: 'wx' });
    return (
      "This project has optional Tackle hooks, which do nothing here because Tackle's runtime is not on this machine. " +
      'To use them, get the Tackle .vsix from whoever added .tackle/, run "Extensions: Install from VSIX" in VS Code, ' +
      'and open the project there. This message is shown only once.'
    );
  } catch {
    // They have been told.
  }
}
