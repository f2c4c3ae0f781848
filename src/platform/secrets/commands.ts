// Passwords that only their place in a command or a call gives away.
import type { Secret } from './secret';
import { judged, valueAt, valueOf } from './values';

/** Each ends where the password begins. `…` stands for any other arguments. */
const BEFORE_PASSWORD = [
  /(?:mysql|mariadb)[\w-]{0,10}… -p(?=\S)/,
  /(?:sshpass|mongo\w{0,7}|(?:docker|podman|registry|az|oc|cf) login)… -p ?/,
  /(?:7za?|unrar|rar)… -p(?=\S)/,
  /redis-cli… -a /,
  /(?:sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub)… -P ?/,
  /ldap[a-z]{3,6}… -w ?/,
  /htpasswd(?: -\w{1,6}){0,3} -(?=\w{0,5}b)(?:\w{0,5}n\w{0,5}|\w{1,6}(?: -\w{1,6}){0,3} \S{1,200}) \S{1,60} /,
  /(?:rabbitmqctl (?:add_user|change_password)|net user|mosquitto_passwd -b \S{1,200}) \S{1,60} (?!\/)/,
  /ConvertTo-SecureString (?:-String )?/,
  /(?:IDENTIFIED|identified)(?: (?:WITH|with) \w{1,40})? (?:BY (?:PASSWORD )?|by (?=["']))/,
  /(?:login|auth|authenticate|(?:Set|HTTP)?BasicAuth|NetworkCredential|(?:Plain)?Credentials|getConnection)=?\((?:[^,()\n]{1,200}, ?)?["'][^"'\n]{1,80}["'], ?(?=["'][^"'\n]{1,200}["']\))/,
];
/** They end with the command, or where a sentence goes on after it. */
const ARGUMENTS = String.raw`(?= )(?!(?: [a-z]{1,20}){4} )(?:\\\r?\n|(?! (?:and|then|or|but|before|after|when|while) |[,.\x60] )[^\n|;&]){0,200}?`;
const PASSWORD = new RegExp(
  String.raw`\b(?:${BEFORE_PASSWORD.map(({ source }) => source.replace('…', ARGUMENTS)).join('|')})`,
  'g',
);
/** As in `curl -u me:password`, in what is piped to a program that reads a password, and in Oracle's `me/password`. */
const WITHIN_A_WORD =
  /\b(?:(?:curl|wget|http|smbclient) (?:\\\r?\n|[^\n|;&]){0,200}?(?<= )(?:-[uUa]|--user)[ =]?["']?[^\s:%"']{0,100}[:%](?=([^\s"']{1,200}))|echo (?:-n )?["']?(?:[\w-]{1,32}:)?(?=([^\s"']{1,200})["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{0,200}--(?:password-stdin|with-token)))|(?:(?:sqlplus|sqlldr|(?:ex|im)pdp|rman target)(?: -\w{1,10}){0,3} (?:userid=)?["']?|jdbc:oracle:\w{1,8}:)\w{1,60}\/\\?"?(?=([^\s"'@\\]{1,200})))/g;

export function* commandPasswords(text: string): Generator<Secret> {
  let done = 0;
  for (const { 0: command, index } of text.matchAll(PASSWORD)) {
    const value = index < done ? undefined : valueAt(text, index + command.length);
    if (!value || value.text.startsWith('-')) continue;
    done = value.end;
    yield* judged(value, 'password', 'literal', index);
  }
  for (const { 0: command, 1: given, 2: piped, 3: oracle = '', index } of text.matchAll(WITHIN_A_WORD))
    yield* judged(valueOf(given ?? piped ?? oracle, index + command.length), 'password', 'literal', index);
}
