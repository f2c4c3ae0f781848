// How often the suggested task is the one that a model-labelled prompt asks for.
import { evaluate, TARGETS } from '../data/prompts/evaluate.js';

const percent = (share) => `${(share * 100).toFixed(1)}%`;

for (const half of ['tuning', 'held-out']) {
  const { right, suggestions, wanted, precision, recall } = evaluate(half);
  const line = (name, share, total) =>
    `  ${name} ${percent(share)} (${right} of ${total}). ` +
    `The target of ${percent(TARGETS[name])} is ${share >= TARGETS[name] ? 'met' : 'MISSED'}.`;
  console.log(`\nOn the ${half} half:`);
  console.log(line('precision', precision, suggestions));
  console.log(line('recall', recall, wanted));
}
