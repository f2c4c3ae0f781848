// Runs the scripts that share an event, in one process: node run.cjs <host> <script>...
// To switch one of them off, run `tackle disable <script>`.
// @tackle-version 0.2.0
const { resolve } = require('node:path');

const [node, self, host, ...names] = process.argv;
const scripts = names.map((name) => resolve(self, `../${name}.cjs`));
const runtime = loadRuntime();

if (runtime) {
  runtime.run({ scripts, host, project: resolve(self, '../../..') });
} else {
  // Each script knows how to answer without the runtime, and one answer is enough.
  process.argv = [node, scripts[0], host];
  require(scripts[0]);
}

function loadRuntime() {
  const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
  try {
    return require(`${home}/runtime/dist/run.cjs`);
  } catch {
    return undefined;
  }
}
