import type { Remark } from '../../analysis/status/remark';
import { HOST_TITLES } from '../../hosts/registry';

const HOST = Object.values(HOST_TITLES).join('|');
const SUBJECT = `${HOST}|(?:On Windows, this|Part of this|This) (?:hook|command|rule|file)`;
const VERB =
  'drops|skips|loads|does not load|never|refuses|cannot|ignores this|will ignore|stops|goes on|fails|is not checked';
/** As in "The host drops this agent: it has no closing ---. Add one." */
const VERDICT_FIRST = new RegExp(
  String.raw`^((?:${SUBJECT})(?:, like [^,]+,)? (?:${VERB})\b(?:"[^"]*"|(?!\. )[^:"])*?)(?::|, because) (.+?)\.(?= |$)`,
  's',
);
const PLAIN_WORD = /^(a|an|because|each|it|its|line|no|only|paths|the|there|this|to|under|with)\s/;
const NOT_SENT = new RegExp(String.raw`^(${HOST}) (?:sends no|never sends) (\S+)`);
/** A path would fill the sidebar by itself. */
const PATH_FIRST = /^(\S{8,}[\\/])([^\s\\/]+) (does not exist|is not (?:executable|installed|there))/;

/**
 * A diagnostic leads with what the host does, which is the same for many faults. A row has said that by its state,
 * and the sidebar shows only about 30 characters of its reason.
 */
export function causeFirst<T extends Remark>(remark: T): T {
  const message = remark.message
    .replace(VERDICT_FIRST, (_, verdict: string, cause: string) => {
      const lead = cause.replace(PLAIN_WORD, (word) => word.charAt(0).toUpperCase() + word.slice(1));
      return /, (so|and)\b/.test(verdict + cause)
        ? `${lead}. ${verdict}.`
        : `${lead}, so ${verdict.replace(/^(This|Part|On)\b/, (word) => word.toLowerCase())}.`;
    })
    .replace(NOT_SENT, '$2 is not sent by $1')
    .replace(PATH_FIRST, '$2 $3 ($1$2)');
  return { ...remark, message };
}
