/** Each is the start of some pattern. Repeated, it makes that pattern try again and again. */
export const HOSTILE_PIECES = [
  ...['a', 'a1B', ' ', '\n', '"', '\\', '-', 'a/', 'a.', '0f'],
  ...[
    'password',
    'password=',
    'password="',
    'password=\\"',
    'key:',
    'key ',
    'token for a ',
    '<password>',
    'pw=a;',
  ],
  ...[
    '://a:',
    '://a:b@',
    '?sig=',
    'Bearer ',
    'cookie: a=',
    'cookie: a',
    'curl ',
    'mysql ',
    'echo a|',
    'login("a",',
  ],
  ...[' a:b@', ':a@', 'sqlplus a/', 'key_a_', 'a_key_a=', 'key is ', 'kind: Secret\ndata: #\n\n', 'pw # '],
  ...['ENC[', 'encrypted:\n ', 'id=aB3dE5gH7jK9mN1pQ3sT '],
  ...['htpasswd -b ', 'ghs_1_a-', 'xoxb-', 'SG.a.', 'eyJ_', 'glc_', 'ops_ey+', 'sk-proj-', 'AKIA'],
  ...[`-----BEGIN ${'PRIVATE'} KEY-----\n`, 'kind: Secret\ndata:\n a: b\n', 'key: |\n ', ' key: |\n  a\n'],
];

export const hostileText = (piece, length) => piece.repeat(Math.ceil(length / piece.length));
