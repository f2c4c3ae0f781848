import type { ScalarTree } from './tree';

/** What YAML takes for a comment, though no space follows its `#`. It ends where a real comment begins. */
const HASHED_WORDS = /^[ \t]*#[^\s#](?:(?![ \t]#+(?:\s|$)).)*/;

/** YAML ends `Fix #12` at the `#`. In free text that is never meant, so this gives the value its rest. */
export function asTyped(text: string, scalar: ScalarTree): ScalarTree {
  const { start, end, value } = scalar;
  const rest = HASHED_WORDS.exec(text.slice(end))?.[0].trimEnd();
  if (!rest || /["'|>*]/.test(text.charAt(start))) return scalar;
  const first = typeof value === 'string' ? value : text.slice(start, end);
  return { ...scalar, end: end + rest.length, value: (first + rest).trim() };
}
