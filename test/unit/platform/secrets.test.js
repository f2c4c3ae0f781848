import fc from 'fast-check';
import assert from 'node:assert/strict';
import { findSecrets } from '../../../src/platform/secrets/find.ts';
import { secretLines } from '../../../src/platform/secrets/lines.ts';
import { maskSecrets, redact, redactedLine } from '../../../src/platform/secrets/redact.ts';
import { evaluate, TARGETS } from '../../data/secrets/evaluate.js';
import { HOSTILE_PIECES, hostileText } from '../../data/secrets/hostile.js';
import { sampleOf, samples } from '../../data/secrets/samples.js';
import { holds } from '../../support/properties.js';

const SAMPLES = ['secrets', 'near-misses']
  .flatMap((list) => samples(list, 'tuning'))
  .filter(({ text }) => text !== undefined);
const piece = fc.constantFrom(...SAMPLES.map(({ text }) => text), ...HOSTILE_PIECES);
const mixture = fc
  .array(fc.tuple(piece, fc.constantFrom('\n', '\r\n', ' ', '; ', '')), { maxLength: 6 })
  .map((parts) => parts.flat().join(''));

describe('the detector of secrets', () => {
  it('meets its targets on the tuning samples', () => {
    const { found, touched } = evaluate('tuning');
    assert.ok(found >= TARGETS.found && touched <= TARGETS.touched, `${found} found, ${touched} touched`);
  });

  // It misses the target for near misses here, as the benchmark says. Tuning on these would void the figure.
  it('does no worse on the held-out samples than at their first scoring', () => {
    const { found, touched } = evaluate('held-out');
    assert.ok(found >= 0.93 && touched <= 0.07, `${found} found, ${touched} touched`);
  });

  it('gives spans in order, none empty or overlapping', () => {
    holds(mixture, (text) => {
      let done = 0;
      for (const { start, end } of findSecrets(text)) {
        assert.ok(done <= start && start < end && end <= text.length);
        done = end;
      }
    });
  });

  it('finds nothing that survives redaction or masking', () => {
    const times = (text, part) => text.split(part).length - 1;
    holds(mixture, fc.constantFrom(undefined, 'a.js', 'a.yaml', '.env'), (text, path) => {
      const hidden = path ? maskSecrets(text, path) : redact(text);
      for (const { start, end } of findSecrets(text, { path })) {
        // The same word may also stand where it is no secret.
        for (const word of text.slice(start, end).match(/[A-Za-z\d]{5,}/g) ?? [])
          assert.ok(times(hidden, word) < times(text, word), word);
      }
    });
  });

  it('is not passed by for a short text that holds a secret', () => {
    const prefix = fc.constantFrom(
      '',
      'hf_',
      'gsk_',
      'glpat-',
      'xoxb-1-',
      'Bearer ',
      'sshpass -p',
      'zip -P ',
    );
    holds(
      prefix,
      fc.constantFrom('a', 'b', 'h', 'l', 'u', 'w'),
      fc.integer({ min: 8, max: 60 }),
      (...parts) => {
        const { text } = sampleOf(`@\t${parts[0]}‹${parts[1]}${parts[2]}›`);
        assert.equal(redact(text) !== text, findSecrets(text).length > 0);
      },
    );
  });

  it('is not passed by for a plain word in any place that gives a password away', () => {
    for (const text of [
      'mysql -pwombat',
      'redis-cli -a wombat',
      'curl -u me:wombat',
      'ldapsearch -w wombat',
      'net user me wombat',
      'echo wombat | sudo -S ls',
      'login("me", "wombat")',
      'getConnection(url, "me", "wombat")',
      'ftp://me:wombat@host',
      'Cookie: sid=wombat7',
      'me:wombat@tcp(db)/app',
      'sqlplus me/wombat',
      'expdp me/wombat@prod',
      'jdbc:oracle:thin:me/wombat@db',
      'psk="wombat orbit"',
      'password = "Purple wombat orbit"',
      'the password is "blue wombat 42"',
      'mysql --password wombat',
      'User: me\nPassword: wombat',
      'Password: blue-wombat-orbit',
    ])
      assert.doesNotMatch(redact(text), /wombat/);
  });

  it('leaves nothing in a redacted line that a task would refuse', () => {
    holds(mixture, (text) => assert.deepEqual(secretLines(redactedLine(text, 300)), []));
  });

  it('takes no path through temp folders for a key', () =>
    assert.deepEqual(findSecrets('touch "/tmp/build-DNX04s/t4A4HA2/my files/a.js"'), []));

  it('finds the same with CRLF line ends', () => {
    for (const { text, path } of SAMPLES)
      assert.deepEqual(
        secretLines(`${text}\n`.replaceAll('\n', '\r\n'), { path }),
        secretLines(text, { path }),
      );
  });

  for (const template of [
    "['password' => '«Xy7kq2Lm9z»']",
    "CREATE USER a IDENTIFIED BY '«‹a12›»';",
    'mysqldump -u root -p«‹a12›» shop',
    "SECRET_KEY = '«‹s50›»'",
    'GROQ_KEY=«gsk_‹a52›»',
    'It sends «‹jwt›».',
    'Authorization: Basic «‹basic›»',
    'kind: Secret⏎data:⏎  url: «‹b24›»',
    'user:⏎  client-key-data: «‹b900›»',
    'https://a.s3.amazonaws.com/b?X-Amz-Signature=«‹h64›»&x-id=GetObject',
    'postgres://app:«123?Kq7zLm»@db.shop.io/a',
    'postgres://app:«123#Kq7zLm»@db.shop.io/a',
    'postgres://app:«Kq7/zLm9xw»@db.shop.io/a',
    'password="«.Xy7kq2Lm9z»"',
    'password:⏎  «Xy7kq2Lm9z»',
    '| password | «Xy7kq2Lm9z» |',
    'password=«MyOwn!Password24»',
    'htpasswd -b users me «Xy7kq2Lm9z»',
    'htpasswd -nbB me «Xy7kq2Lm9z»',
    '{\\"password\\":\\"«Xy7kq2Lm9z»\\"}',
    'DB_PASSWORD_READONLY=«Xy7kq2Lm9z»',
    'DB_PASS_REPLICA=«Summer2024»',
    'API_KEY_OPENWEATHER=«‹h32›»',
    'SECRET_KEY_DEV=«Zr3Kd9Lm2Xv7Tn4Bw6Yc»',
    'passwordForAdmin = "«Xy7kq2Lm9z»"',
    'root:«Xy7kq2Lm9z»@tcp(db.acme.io:3306)/app',
    'use app:«Xy7kq2Lm9z»@db.acme.io:5432/app',
    'sqlplus scott/«Xy7kq2Lm9z»@proddb',
    'jdbc:oracle:thin:scott/«Xy7kq2Lm9z»@//db.acme.io:1521/orcl',
    'psk="«Xy7kq2Lm9z»"',
    'password: "«Xy7k q2Lm9z»"',
    'password = "«Blue Tiger 42!»"',
    'password="«My dog is Rex2019!»"',
    'kind: Secret # prod⏎data: # all⏎⏎# the first⏎  url: «‹b24›»',
    '- name: DB_PASSWORD # ours⏎  value: «Xy7kq2Lm9z»',
    'password = "«Latest7kq2Lm»"',
    'password = "«Resample7kq2»"',
    'Reset password: «Xy7kq2Lm9z» works',
    'db password: «Summer2024» for staging',
    'PAGE_ACCESS_TOKEN=«‹a40›»',
    'encryptedData:⏎  a: «ghp_‹a36›»',
    'encrypted:⏎  a: b⏎password: «‹a24›»',
    '令牌是«ghp_‹a36›»。',
  ]) {
    it(`is sure of the secret in ${template}`, () => {
      const { text, secret } = sampleOf(`@\t${template}`);
      assert.equal(redact(text), `${text.slice(0, secret.start)}[redacted]${text.slice(secret.end)}`);
      assert.equal(secretLines(text).length, 1);
    });
  }

  for (const template of [
    'Forgot password: 2FA-flow breaks',
    'password: min8chars',
    'Password: >=12chars',
    'auth: e2e-tests fail',
    'at Object.getToken (/app/src/auth2.js:10:5)',
    'http://localhost:3000/users/a@b.com',
    'tokenizer: sentencepiece',
    'It broke in ‹h40›, in session ‹uuid›',
    'http://localhost:3000?email=a@b.com',
    '--- PASS: TestLogin2 (0.01s)⏎PASS src/a11y.test.js',
    'npm_package_config_commitizen_path=x',
    'Forgot password: Safari17+ hangs',
    'First pass: Win10x64 build',
    'LLVM pass: Mem2RegPass crashes',
    'Change password: issue#4521 follow-up',
    'Reset password: iPhone15 crashes',
    'Reset password: Outlook2019 strips the link',
    'Refresh token: OAuth2Client loops',
    'Secrets: cleanup',
    'Password: validation',
    'client_id=‹a32› "etagHash": "‹a32›" publicKey: ‹b43›=',
    'password=ENC(‹b43›=)',
    'encryptedData:⏎  url: ‹b120›⏎  token: ‹b120›',
    'Add --secret support',
    'set password policy',
    'docker login and then mkdir -p build2/outDir',
    'After `docker login`, run mkdir -p build2/outDir',
    'docker run --name mongo -p 27017:27017 mongo',
    'The token bug: ‹h40›',
    'Merge fix/token-refresh ‹h40›',
    'SECRET_ID=‹uuid› AUTH_TENANT=‹uuid› PASSWORD_STORE=keychain',
    'PASSWORD_REQUIRED_V2 = "SignUpFlowPasswordRequiredResultV2"',
    'error: { password: "Must be 8 characters" }',
    'mailto:bob1984@acme.io npm:preact@10/compat',
  ]) {
    it(`leaves ${template}`, () => assert.deepEqual(findSecrets(sampleOf(`@\t${template}`).text), []));
  }

  for (const template of [
    'password: «Tiger42» works',
    'My password: «tiger42» fails',
    'API_KEY_MAPS=«Xy7kq2Lm9z»',
    'token=«ab12-cd34-ef56»',
    'session_id: «‹a32›»',
    'error: «‹a32›»',
  ]) {
    it(`hides the doubtful value in ${template}`, () => {
      const { text } = sampleOf(`@\t${template}`);
      assert.equal(redact(text), template.replace(/«.*»/, '[redacted]'));
    });
  }

  for (const marker of ['tackle:allow-secret', 'gitleaks:allow', 'pragma: allowlist secret']) {
    it(`accepts a line with ${marker}, and no other`, () =>
      assert.deepEqual(secretLines(`\npw=Xy7kq2Lm9z # ${marker}\npw=Xy7kq2Lm9z`), [
        { line: 3, kind: 'password' },
      ]));
  }

  // In quadratic time this would not end.
  it('gets through hostile text', () => {
    for (const hostile of HOSTILE_PIECES)
      assert.match(redact(`${hostileText(hostile, 200_000)}\n\n. pw=Xy7kq2Lm9z`), /\[redacted\]$/);
  });
});
