// How many rate limits of the real Claude Code are announced, while sessions compete for the processor.
import { loadavg } from 'node:os';
import { RateLimitWatcher } from '../../src/packs/context/handoff/rate-limits.ts';
import { runClaude } from '../support/claude.js';
import { installed } from '../support/installed.js';
import { bash } from '../support/model.js';

const RUNS = 39;
const AT_ONCE = 3;
const LOOK_EVERY_MS = 100;

const counts = [];
let left = RUNS;

async function runSessions() {
  const sandbox = await installed({ 'a.js': '1' });
  sandbox.git('init', '-q');
  const [watcher, keys, announced] = [new RateLimitWatcher(), [], []];
  const look = () => announced.push(...watcher.takeNew(sandbox.project));
  const timer = setInterval(look, LOOK_EVERY_MS);
  while (left-- > 0) {
    const { init } = await runClaude(sandbox, {
      script: (_, index) => (index ? { status: 429 } : bash('ls')),
    });
    keys.push(`claude-${init.session_id}`);
  }
  clearInterval(timer);
  look();
  counts.push(...keys.map((key) => announced.filter((each) => each.key === key).length));
}

await Promise.all(Array.from({ length: AT_ONCE }, runSessions));
const times = (test) => counts.filter(test).length;
console.log(
  `Of ${counts.length} rate limits, ${times((n) => n === 1)} were announced once, ${times((n) => n === 0)} never`,
  `and ${times((n) => n > 1)} more often, at a load of ${loadavg()[0].toFixed(1)}.`,
);
