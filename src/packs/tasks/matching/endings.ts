const ENGLISH = 's es ed ing ings e y ies ied er ers ly ily ion ions ation ations ment ments ate al ity';
const GERMAN = 'n en t te et st ung ungen em ern ieren iere iert';
const ROMANCE =
  'a o i as os ar ir an ad ado ada ados adas ido ida ando amos emos alo ala elo acion acao are ere ire ez ee ees ons age ement';
const LATIN = new Set(`${ENGLISH} ${GERMAN} ${ROMANCE}`.split(' '));
const AFTER_SHORT_STEM = /^(?:e?s|e|[bdgmnpt]?(?:ed|ing|y))$/;
const TURKISH =
  /^(?:l[ae]r)?(?:m[ae]k?)?(?:[sy]?[iu])?(?:n?(?:[iuae]n?|[dt][ae](?:n|ki)?)|y?[ae]l[iu]m|[iuae]?r)?$/;
const RUSSIAN = /^(?:[аеиоуыьюя]{0,2}(?:[вмхт]|ть|те|ми|го|му|л[аио]?|н[аеиоыя]{1,2}|к[аеиу])?(?:ся|сь)?)$/;
const KOREAN = /^[이가을를은는에의로으도만과와서게들좀하해할한했합되돼된줘주세요자고기어아야니다시면때라]+$/;

const SHORT_STEM = 3;

/** Whether the word is its first `stemLength` letters and an ending of some language, or nothing more. */
export function endsAfter(word: string, stemLength: number): boolean {
  const ending = word.slice(stemLength);
  if (ending === '') return true;
  if (ending >= '가') return stemLength >= 2 && KOREAN.test(ending);
  if (stemLength < SHORT_STEM) return false;
  if (ending >= 'а') return stemLength > SHORT_STEM && RUSSIAN.test(ending);
  // Among so many endings, "log" would be the stem of "login" and of "logo".
  if (stemLength === SHORT_STEM) return AFTER_SHORT_STEM.test(ending);
  const isDoubled = word[stemLength - 1] === ending[0];
  return LATIN.has(ending) || (isDoubled && LATIN.has(ending.slice(1))) || TURKISH.test(ending);
}
