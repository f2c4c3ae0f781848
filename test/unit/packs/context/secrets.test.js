import assert from 'node:assert/strict';
import fc from 'fast-check';
import { maskSecrets } from '../../../../src/platform/secrets/redact.ts';
import { secretsIn } from '../../../../src/packs/context/audit/secrets.ts';
import { holdsSecrets, isIndexable } from '../../../../src/packs/context/files/kinds.ts';
import { holds } from '../../../support/properties.js';
import { AWS_KEY, GITHUB_TOKEN, PRIVATE_KEY, random } from './made-up-secrets.js';

const KEY = random(32, 'e');
const HEX = Buffer.from(random(20, 'f')).toString('hex');
const PASSWORD = 'Wombat!Orbit47';

/** The file, its text, the secret in it, and the kind. */
const SECRETS = [
  ['a.js', `connect('${GITHUB_TOKEN}')`, GITHUB_TOKEN, 'GitHub token'],
  ['test/a.test.js', `// ${AWS_KEY}`, AWS_KEY, 'AWS key'],
  ['README.md', `Use sk-ant-api03-${KEY}`, KEY, 'Anthropic key'],
  ['deploy.pem', PRIVATE_KEY, random(64, 'd'), 'private key'],
  ['account.json', JSON.stringify({ k: PRIVATE_KEY }), random(64, 'c'), 'private key'],
  ['.env', `DB_PASSWORD=${PASSWORD}`, PASSWORD, 'password'],
  ['.env', `export AWS_SECRET_ACCESS_KEY=${KEY}/${random(7)}`, KEY, 'key or token'],
  ['.env.production', `MAPS_KEY=${KEY}`, KEY, 'key or token'],
  ['.env', 'DB_PASSWORD=wombatinorbit', 'wombatinorbit', 'password'],
  ['.npmrc', `//registry.example.com/:_authToken=${HEX}`, HEX, 'key or token'],
  ['a.yaml', `  password: ${PASSWORD} # ours`, PASSWORD, 'password'],
  ['a.json', `{"apiKey": "${HEX}"}`, HEX, 'key or token'],
  ['a.ts', `const clientSecret: string = '${KEY}';`, KEY, 'key or token'],
  ['a.ts', `const apiKey =\n  '${KEY}';`, KEY, 'key or token'],
  ['a.py', `def connect(user, password="${PASSWORD}"):`, PASSWORD, 'password'],
  ['a.go', `token := "${KEY}"`, KEY, 'key or token'],
  ['a.rs', `const API_KEY: &str = "${KEY}";`, KEY, 'key or token'],
  ['a.php', `'password' => '${PASSWORD}',`, PASSWORD, 'password'],
  ['a.py', `URL = "postgres://app:${PASSWORD}@db.shop.io/main"`, PASSWORD, 'password in a URL'],
  ['appsettings.json', `"Db": "Server=db.shop.io;User Id=sa;Password=${PASSWORD};"`, PASSWORD, 'password'],
  ['A.cs', `Open("Server=db.shop.io; Pwd=${PASSWORD}");`, PASSWORD, 'password'],
  ['web.config', `<add key="MapsApiKey" value="${KEY}" />`, KEY, 'key or token'],
  ['settings.xml', `<password>${PASSWORD}</password>`, PASSWORD, 'password'],
  ['Dockerfile', `ENV API_TOKEN ${KEY}`, KEY, 'key or token'],
  ['a.sh', `mysql --password ${PASSWORD}`, PASSWORD, 'password'],
  ['a.sh', `curl -H "Authorization: Bearer ${KEY}"`, KEY, 'key or token'],
];

const HARMLESS = [
  ['a.js', `const key = 'AKIA${'IOSFODNN7EXAMPLE'}';`],
  ['a.js', `const token = 'ghp_${'x'.repeat(36)}';`],
  ['a.js', `const password = process.env.DB_PASSWORD2; const token = getToken(a1, b2);`],
  ['a.js', `const apiKey = 'your-api-key-here-123', secret = '<secret1>', password = '\${DB_PASS1}';`],
  ['a.js', `const passwordLabel = 'Password1'; t({ password: 'auth.v2.password', token: 'T_OPEN_TAG_2' });`],
  ['a.js', `const commit = '${HEX}', integrity = 'sha512-${KEY}', tokenHash = '${HEX}';`],
  ['A.java', 'url = "?password="+userPass1+"&next";'],
  ['a.js', `const password = '$2b$10$${KEY}';`],
  ['a.js', `if (text.startsWith('-----BEGIN RSA PRIVATE KEY-----')) parse(text);`],
  ['a.js', `const apiKey = '${KEY}'; // tackle:allow-secret`],
  ['a.js', `const secretKey = 'sk_test_${KEY}', tokens = 'sk-learn-is-a-library-for-machine-learning';`],
  ['a.json', `{"js-tokens": "^4.0.0-beta1", "password": "Mot de passe 2", "secret": "0.1.2-alpha3"}`],
  ['test/login.test.js', `login({ password: '${PASSWORD}', token: '${KEY}' });`],
  ['test/a.test.js', `redact('ghp_${'abcdefghijklmnopqrstuvwxyz0123456789'}');`],
  ['test/fixtures/server.key', PRIVATE_KEY],
  ['.env.example', `DB_PASSWORD=${PASSWORD}`],
  ['.env', 'DB_PASSWORD=\nAPI_KEY=changeme\nTOKEN_TTL=3600\nSECRET=$OTHER_1\nPWD=/home/user1'],
  ['compose.yaml', 'url: postgres://app:s3cr3tpw9@db/main\nPOSTGRES_PASSWORD: postgres'],
  ['ci.yml', 'token: ${{ secrets.NPM_TOKEN }}\nid-token: write\nsecretName: tls-cert-2024'],
  ['appsettings.json', `"Db": "Server=localhost;User Id=sa;Password=${PASSWORD};"`],
  ['A.cs', 'Open($"Server={host};Password={password2};");'],
  ['pom.xml', '<password>${env.DB_PASS1}</password>'],
  ['a.sh', 'login --token "$TOKEN_1" --password --user admin2024'],
  ['package-lock.json', `"token": "${KEY}"`],
];

describe('secrets', () => {
  for (const [path, text, secret, kind] of SECRETS) {
    it(`finds and hides a ${kind} in ${path}`, () => {
      for (const lineEnd of ['\n', '\r\n'])
        assert.deepEqual(secretsIn(path, `\n${text}\n`.replaceAll('\n', lineEnd)), [{ line: 2, kind }]);
      const hidden = maskSecrets(text, path);
      for (const part of secret.match(/.{6}/g)) assert.ok(!hidden.includes(part), hidden);
    });
  }

  it('is quiet on placeholders, dummies, hashes and lock files', () => {
    assert.deepEqual(
      HARMLESS.filter(([path, text]) => secretsIn(path, text).length > 0),
      [],
    );
  });

  it('knows files of secrets, and their copies, by name', () => {
    for (const path of ['env.bak', 'a/.env.old', 'secrets.yaml.orig', 'server.key~', '.kube/config'])
      assert.deepEqual([holdsSecrets(path), isIndexable(path)], [true, false], path);
    for (const path of ['bin/env', 'env.js.bak', '.env.example']) assert.ok(!holdsSecrets(path), path);
  });

  it('finds nearly every random key', () => {
    const lines = Array.from({ length: 1000 }, (_, seed) => `api_key = "${random(32, seed)}"`);
    assert.ok(secretsIn('a.py', lines.join('\n')).length > 980);
    assert.ok(maskSecrets(lines.join('\n').replaceAll('api_key', 'a'), 'a.py').match(/___/g).length > 980);
  });

  it('hides from the index what is too doubtful to report', () => {
    for (const [path, text] of [
      ['a.js', 'const password = "wombat orbit";'],
      ['a.js', 'const password = process.env.PASSWORD || "wombat";'],
      ['a.py', 'key = os.environ.get("SECRET_KEY", "wombat")'],
      ['a.js', '// the password: wombat'],
      ['a.py', 'token=login(password="wombat")'],
      ['a.go', 'pass := "a\\"wombat"'],
      ['a.yaml', 'db:\n  password: >-\n    orbit\n    wombat\n'],
      ['notes.md', 'password: wombat'],
      ['pom.xml', '<password>wombat</password>'],
      ['a.go', 'open("redis://:wombat@localhost")'],
    ])
      assert.doesNotMatch(maskSecrets(text, path), /wombat/);
  });

  it('hides no ordinary code', () => {
    const text = `import "github.com/aws/aws-sdk-go-v2/service/s3/types"
      const token: Token = readToken(TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, convertUtf8ToBase64Url2, getXByIdOrNull);
      expect(/* Token::NAME */ 5);
      function lex(): Array<Token> { log("token=" + next() + "!", 'password:', read(), ''); }`;
    assert.equal(maskSecrets(text, 'a.ts'), text);
  });

  it('keeps every line in its place', () => {
    const pieces = fc.constantFrom('\n', ' ', '"', 'password = ', 'x', ...SECRETS.map(([, text]) => text));
    holds(fc.array(pieces), (parts) => {
      const text = parts.join('');
      assert.equal(maskSecrets(text, 'a.yaml').split('\n').length, text.split('\n').length);
    });
  });
});
