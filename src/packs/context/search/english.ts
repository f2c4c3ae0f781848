import { stemmer } from 'stemmer';
import { words } from '../../../platform/words';

const STOP_WORDS = new Set(
  words(`a about an and any are as at be been being but by can could did do does for from had has have how i if in into
    is it its me my of on or our should so some such than that the their them then there these they this those to up us
    was we were what when where which while who why will with would you your`),
);

/** Questions are often passive ("where is it built?"), and code is not. */
const IRREGULAR = new Map(
  words(`built:build rebuilt:rebuild caught:catch sent:send kept:keep found:find written:write wrote:write made:make
    chosen:choose thrown:throw shown:show hidden:hide given:give taken:take held:hold bound:bind ran:run drawn:draw
    frozen:freeze broken:break lost:lose paid:pay bought:buy sold:sell stolen:steal woken:wake known:know begun:begin
    overridden:override overwritten:overwrite children:child indices:index added:add adding:add`).map(
    (pair) => pair.split(':') as [string, string],
  ),
);

/** One stem for a word's forms and spellings. Nothing, for a word that says nothing. */
export function stemOf(word: string): string | undefined {
  if (STOP_WORDS.has(word)) return undefined;
  const american = word
    .replace(/(?<=\w{3}[lmnrt])is(?=(?:e[drs]?|ing|ation)$)/, 'iz')
    .replace(/(?<=\w{3})our(?=(?:s|ed)?$)/, 'or');
  return stemmer(IRREGULAR.get(word) ?? american.replace(/(?<=\w{3})ily$/, 'y'));
}
