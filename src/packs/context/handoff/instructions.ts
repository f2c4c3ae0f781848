import { redact } from '../../../platform/secrets/redact';

const MAX_GOAL = 1200;
const MAX_INSTRUCTION = 800;
const ROOM_FOR_LATEST = 2400;
const ROOM_FOR_RULES = 1000;
const MAX_RULE = 200;
/** A pasted log may be megabytes long. What the user wrote is before it or after it. */
const MAX_READ = 20_000;
const SOUNDS_LIKE_A_RULE =
  /\b((?<!\b(I|it|they|that|this|tests?|still|just) )(never|always|don['’]t|do not)|must|make sure|from now on|remember|important|avoid|only use)\b/i;
const HANDOFF = /^# Handoff\r?\n[^]*^## Goal/m;

export interface Instructions {
  readonly goal?: string;
  /** Sentences that sound like rules, from the text for which there was no room. Oldest first. */
  readonly rules: readonly string[];
  /** Oldest first. */
  readonly latest: readonly string[];
}

/** What fits of a session's prompts, redacted. `prompts` come with the latest first. */
export function instructionsIn(prompts: readonly string[]): Instructions {
  const texts = prompts.flatMap(unpacked).map((prompt) => bothEnds(redact(prompt.trim()), MAX_READ));
  const goal = texts.slice(-1).map((text) => bothEnds(text, MAX_GOAL));
  const latest = firstThatFit(
    texts.slice(0, -1).map((text) => bothEnds(text, MAX_INSTRUCTION)),
    ROOM_FOR_LATEST,
  );
  const shown = [...goal, ...latest].join('\n');
  const rules = texts
    .flatMap((text) => text.split(/(?<=[.!?])\s+|\n/).reverse())
    .map((sentence) => sentence.trim())
    .filter(
      (sentence) =>
        sentence.length <= MAX_RULE && SOUNDS_LIKE_A_RULE.test(sentence) && !shown.includes(sentence),
    );
  return {
    goal: goal[0],
    rules: firstThatFit([...new Set(rules)], ROOM_FOR_RULES).reverse(),
    latest: latest.reverse(),
  };
}

/** A session that took over from another has that one's handoff for a prompt, whose quotes go on as prompts. */
function unpacked(prompt: string): string[] {
  const quotes = HANDOFF.test(prompt) ? prompt.match(/^>.*(\r?\n>.*)*/gm) : undefined;
  return quotes?.map((quote) => quote.replace(/^> ?/gm, '')).reverse() ?? [prompt];
}

/** It allows for the marks that set each line off. */
export function firstThatFit(texts: readonly string[], room: number): string[] {
  let left = room;
  return texts.filter((text) => (left -= text.length + 4 * text.split('\n').length) >= 0);
}

function bothEnds(text: string, length: number): string {
  const lines = text.split('\n').filter((line) => line.trim());
  const short = lines.join(lines.length > length / 20 ? ' ' : '\n');
  const half = length / 2;
  return short.length > length
    ? `${short.slice(0, half)} […] ${short.slice(-half)}`.replace(/\p{Surrogate}/gu, '')
    : short;
}
