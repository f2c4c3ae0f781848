import { termsOf } from './terms';

/** Words that programmers use for one another, and the short forms that they put in names. */
const GROUPS = `
  delete remove drop erase discard | clean cleanup purge prune sweep | create build generate construct
  start begin launch spawn boot | stop finish close shutdown terminate halt abort exit | run execute invoke exec
  search lookup locate discover detect | fetch retrieve load | save store persist write | check validate verify ensure
  change modify update edit alter mutate | convert transform cast coerce translate | parse interpret decode
  show display print render output | send emit dispatch publish post | listen subscribe watch observe
  error exception failure fault err | retry attempt | wait sleep delay pause | choose select pick | allow permit
  reject deny refuse forbid | skip ignore exclude omit | copy clone | merge combine join | split separate divide
  sort order rank | compare diff difference | move rename | compute calculate derive | queue pending backlog buffer
  configuration config settings options preferences conf cfg | folder directory dir | picture image img photo
  login authenticate auth signin credentials | permission authorize privilege acl | password passwd credentials
  argument arg parameter param | flag option switch | function func fn method | message msg | database db
  memory mem ram | environment env | initialize init setup | temporary temp tmp | reference ref | source src
  destination dest dst target | request req | response res resp reply | connection conn | context ctx | command cmd
  document doc documentation | library lib | package pkg | repository repo | attribute attr property prop field
  number num count | string str text | integer int | boolean bool | length len size | maximum max limit | minimum min
  limit cap throttle restrict quota | duplicate dup dupe dedupe twice unique | compress zip gzip deflate
  decompress unzip unpack extract inflate | encrypt cipher crypto | plugin extension addon | url link uri href
  parallel concurrent simultaneous | time date timestamp clock | expire timeout deadline ttl stale | user account
  email mail smtp | pay payment charge billing | escape sanitize quote injection | wildcard glob pattern
  encoding charset | inherit extend subclass | immutable readonly frozen | cache memoize remember | hash digest checksum
  serialize marshal dump | deserialize unmarshal | lock mutex | schedule cron periodic interval | notify alert
  translate locale i18n language | statistics stats metrics | undo revert rollback restore | replace substitute
  hide mask redact | shorten truncate abbreviate | space whitespace blank | certificate cert tls ssl | host domain
  index idx | variable var | expression expr | synchronize sync | utility util helper | application app
  previous prev | iterate loop traverse walk | forward redirect | mock fake stub | crash panic | separator delimiter`;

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
  [/\bread[ -]only\b/i, 'immutable'],
  [/\bcharacter sets?\b/i, 'encoding'],
  [/\bnot found\b|\bdoes not exist\b/i, 'missing'],
  [/\bgive up\b/i, 'cancel'],
];

export function withJargon(phrasing: string): string {
  return [phrasing, ...JARGON.filter(([phrase]) => phrase.test(phrasing)).map(([, word]) => word)].join(' ');
}
