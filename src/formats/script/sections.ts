// A long script is lowered function by function, so that a keystroke redoes only the one that it is in.
import type { Code } from './code';

const MIN_LENGTH = 8000;

/** A section's code, in the passes that run over all sections in turn. Nothing, where it does not parse by itself. */
type Passes = readonly Code[] | undefined;

/** Those of the last long script, by their variant and their text. */
let last = { variant: '', sections: new Map<string, Passes>() };

/**
 * The statements of a script that is cut before each match of `start`. `variant` names all else that `lower` depends on.
 * Nothing, for a short script, one with an error, and one where a cut has gone through a string or a statement.
 */
export function inSections(
  text: string,
  start: RegExp,
  variant: string,
  lower: (section: string) => Passes,
): Code[] | undefined {
  const texts = text.length < MIN_LENGTH ? [] : text.split(start);
  if (texts.length < 2) return undefined;
  const known = last.variant === variant ? last.sections : undefined;
  const sections = new Map(texts.map((each) => [each, known?.get(each) ?? lower(each)]));
  last = { variant, sections };
  const passes: Code[][] = [];
  let end = 0;
  for (const each of texts) {
    const bodies = sections.get(each);
    if (!bodies) return undefined;
    end += each.length;
    for (const [pass, body] of bodies.entries())
      (passes[pass] ??= []).push({ kind: 'section', start: end - each.length, end, body });
  }
  return passes.flat();
}
