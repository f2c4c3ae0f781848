// Indexes the code and gives the agent an overview, with the handoff after a compaction.
// Yours to edit: Tackle merges its updates into your changes.
// @tackle-version 0.2.0
const tackle = loadRuntime();

tackle?.handle(async (event) => {
  const handoff = tackle.handOver(event);
  // Hosts pass on 10,000 characters. A large repository finishes its index in the background.
  const limits = { maxLength: Math.min(3000, 9500 - handoff.length), waitSeconds: 1.5 };
  return tackle.replace(await tackle.overview(event, limits), handoff);
});

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/context.cjs`);
  } catch {
    console.log('{}');
    process.stdin.resume(); // The host reports an error if its input is not read.
  }
}
