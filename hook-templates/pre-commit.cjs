// Run by git before a commit: stages a fresh STRUCTURE.json if git tracks it, and runs the workflow's actions.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.beforeCommit(async () => {
  await tackle.stageStructure();
  // Only a critical action that fails stops the commit.
  return tackle.runCommitActions();
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/commit.cjs`);
  } catch {
    // The commit goes ahead without Tackle.
  }
}
