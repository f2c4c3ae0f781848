// Runs the workflow hooks of a session.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.1.0
const tackle = loadRuntime();

tackle?.handle(() => {
  return tackle.observe();
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/workflow.cjs`);
  } catch {
    console.log('{}');
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
