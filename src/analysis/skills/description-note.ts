// Descriptions that give the model nothing to choose by. Only a plain case is worth a note.
import { grouped } from '../../platform/grouped';
import { words } from '../../platform/words';
import { perHost } from '../inventory/definitions';
import { isCommand } from '../inventory/fields';
import { hasDescription, listingOf, skillDescription } from '../inventory/listing';
import type { Definition, Inventory } from '../inventory/model';
import { readingsOf } from '../inventory/readers';

const ADVICE = 'Say what it does and when to use it, in the words that a request would have.';
const PLACEHOLDER =
  /^\W*((todo|tbd|fixme|wip|placeholder)\W*($|[:–—-] ?(add|complete|describe|fill|write|replace)\b)|lorem ipsum|replace (this )?with\b|(add|insert|enter|write|your) (a |your |the )?(\w+ )?description( here)?\W*$|(a )?(brief|short|clear) description of what\b)/i;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** Words that would fit any skill. */
const FILLER = new Set(
  words(`
    a about agent all an and any anything appropriate are as assist assistant be best by can command common custom data
    description do document does etc everything file for from general generic good guide handle help helper helpful here
    i if in invoke is it its manage me misc miscellaneous my necessary need needed new of on operation or other perform
    process project provide purpose related relevant run skill some something stuff task that the thing this to tool use
    used useful user util utilities utility various when whenever with work you your
  `).map(stemOf),
);

const byDescription = perHost((host, inventory) =>
  grouped([...listingOf(host, inventory).entries.keys()], (skill) => [skillDescription(skill).toLowerCase()]),
);

/** Nothing, too, where no host would show the model this description. */
export function descriptionNote(skill: Definition, inventory: Inventory): string | undefined {
  const listed = readingsOf(skill, inventory).find((each) => {
    const { entries, omitsDescriptions } = listingOf(each.host, inventory);
    const entry = entries.get(each);
    return entry && !omitsDescriptions && (entry.cutBy ?? 'budget') === 'budget';
  });
  // People type their commands.
  if (!listed || (isCommand(listed) && !hasDescription(listed))) return undefined;
  const { problem } = listed.frontmatter;
  if (problem)
    return `${listed.host.title} reads none of its frontmatter, so the model gets no description: ${problem.message}.`;
  const fault = faultOf(listed, inventory);
  return fault && `${fault}, so the model has nothing to choose by. ${ADVICE}`;
}

function faultOf(skill: Definition, inventory: Inventory): string | undefined {
  if (!hasDescription(skill)) return 'It has no description';
  const description = skillDescription(skill);
  if (PLACEHOLDER.test(description)) return 'Its description is a placeholder';
  if (!addsToName(description, skill.name)) return 'Its description says no more than its name';
  const twin = byDescription(skill.host, inventory)
    .get(description.toLowerCase())
    ?.find(({ name }) => name !== skill.name);
  return twin && `Its description is the same as that of ${twin.name}`;
}

function addsToName(description: string, name: string): boolean {
  const named = (name.toLowerCase().match(WORD) ?? []).map(stemOf);
  for (const [word] of description.matchAll(WORD)) {
    const stem = stemOf(word.toLowerCase());
    if (!FILLER.has(stem) && !named.includes(stem)) return true;
  }
  return false;
}

function stemOf(word: string): string {
  return word.replace(/(?<=...)(ing|es|e|(?<!s)s)$/, '');
}
