// How many model-labelled secrets the detector finds, how many near misses it touches, and its time on hostile text.
import { redact } from '../../src/platform/secrets/redact.ts';
import { evaluate, TARGETS } from '../data/secrets/evaluate.js';
import { HOSTILE_PIECES, hostileText } from '../data/secrets/hostile.js';

const percent = (share) => `${(share * 100).toFixed(0)}%`;
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

for (const set of ['tuning', 'held-out']) {
  const [{ found, touched }, sure] = [evaluate(set), evaluate(set, { isSure: true })];
  console.log(`\nOn the ${set} set:
  secrets found: ${percent(found)}. The target of ${percent(TARGETS.found)} is ${verdict(found >= TARGETS.found)}.
  near misses touched: ${percent(touched)}. The target of ${percent(TARGETS.touched)} is ${verdict(touched <= TARGETS.touched)}.
  sure enough to report: ${percent(sure.found)} of the secrets, ${percent(sure.touched)} of the near misses.`);
}

function cpuMs(piece, length) {
  const [text, before] = [hostileText(piece, length), process.cpuUsage()];
  redact(text);
  return Math.round(process.cpuUsage(before).user / 1000);
}

const times = HOSTILE_PIECES.map((piece) => ({ piece, ms: cpuMs(piece, 5e6) })).sort((a, b) => b.ms - a.ms);
console.log(
  `\n5 MB of hostile text, of ${times.length} kinds: ${times[times.length >> 1].ms} ms at the median. The slowest:`,
);
for (const { piece, ms } of times.slice(0, 3))
  console.log(`  ${JSON.stringify(piece)}: ${ms} ms, and ${cpuMs(piece, 5e5)} ms for a tenth of it`);
