import { termsOf } from './terms';

/** Words that programmers use for one another, and the short forms that they put in names. */
const GROUPS = `
  delete remove drop erase discard purge | clean cleanup purge prune sweep | create make build generate construct new
  start begin launch spawn init | stop end finish close shutdown terminate halt abort exit | run execute invoke exec
  find search lookup locate discover detect | get fetch retrieve load read | save store persist write
  check validate verify ensure | change modify update edit alter mutate | convert transform cast coerce translate
  parse interpret decode | show display print render output emit | send emit dispatch publish post
  listen subscribe watch observe | error exception failure fault err | retry again attempt | wait block sleep delay
  configuration config settings options preferences conf | folder directory dir | picture image img photo
  login authenticate auth signin credentials | permission authorize access role | password passwd secret credentials
  argument arg parameter param flag option | function func fn method | message msg | database db | memory mem ram
  environment env | initialize initialise init setup | temporary temp tmp | reference ref | source src
  destination dest target | request req | response res resp reply | connection conn | context ctx | command cmd
  document doc documentation | library lib | package pkg | repository repo | attribute attr property field
  number num count | string str text | integer int | boolean bool | length len size | maximum max limit | minimum min
  limit cap throttle restrict | duplicate dup dedupe twice unique | compress zip gzip deflate
  decompress unzip unpack extract inflate | encrypt cipher crypto | colour color | sort order rank | compare diff difference
  copy clone duplicate | merge combine join | split separate divide | skip ignore exclude omit filter | choose select pick
  allow permit | reject deny refuse forbid | plugin extension addon | parallel concurrent simultaneous | url link uri
  time date timestamp clock | expire timeout deadline | user account | email mail | pay payment charge billing
  escape sanitize quote | queue pending backlog | move rename | result outcome output | compute calculate`;

let related: Map<string, string[]> | undefined;

export function synonymsOf(term: string): readonly string[] {
  if (!related) {
    related = new Map();
    for (const terms of GROUPS.split(/[|\n]/).map(termsOf))
      for (const each of terms) related.set(each, [...(related.get(each) ?? []), ...terms]);
  }
  return related.get(term) ?? [];
}

/** Everyday phrases, and the word that code has for each. */
const JARGON: readonly (readonly [RegExp, string])[] = [
  [/\btoo (?:long|slow)|\btim(?:es?|ed|ing) out\b/i, 'timeout'],
  [/\btoo (?:many|much|large|big|often)\b/i, 'limit'],
  [/\btr(?:y|ies|ied)\b.*\bagain\b/i, 'retry'],
  [/\b(?:log|sign)(?:s|ged|ed)? (?:in|on)\b/i, 'authenticate'],
  [/\bat (?:the same time|once)\b|\bseveral (?:cpu|cores|threads|processes)\b/i, 'parallel'],
  [/\bcommand[ -]line\b/i, 'cli'],
  [/\boperating system\b/i, 'os'],
  [/\bregular expression/i, 'regex'],
  [/\bgive up\b/i, 'cancel'],
];

export function withJargon(phrasing: string): string {
  return [phrasing, ...JARGON.filter(([phrase]) => phrase.test(phrasing)).map(([, word]) => word)].join(' ');
}
