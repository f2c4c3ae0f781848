import fc from 'fast-check';
import assert from 'node:assert/strict';
import { outlineCommand } from '../../../src/sessions/activity/command-outline.ts';
import { redact, redactTokens } from '../../../src/platform/secrets/redact.ts';
import { holds } from '../../support/properties.js';
import { Sandbox } from '../../support/sandbox.js';

// Put together here, so that no scanner takes this file for a leak.
const TAIL = 'aB3dE5gH7jK9mN1pQ3sT';

describe('redact', () => {
  for (const prefix of [
    'sk-ant-api03-',
    'sk_live_',
    'ghp_',
    'github_pat_',
    'glpat-',
    'xoxb-',
    'npm_',
    'AKIA',
    'AIza',
    'eyJ',
    '',
  ]) {
    it(`hides a token that starts with "${prefix}"`, () =>
      assert.equal(redact(`use ${prefix}${TAIL} here`), 'use [redacted] here'));
  }
  for (const token of [
    `SG.${TAIL}.${TAIL}${TAIL}`,
    `GOCSPX-${TAIL}${TAIL}`,
    `https://hooks.slack.com/services/T1/B1/${TAIL}`,
  ]) {
    it(`hides ${token.slice(0, 7)}… also in a name`, () => assert.equal(redactTokens(token), '[redacted]'));
  }
  for (const text of [
    'password=hunter2',
    'DB_PASSWORD: "hunter2 too"',
    '"apiKey": "hunter2"',
    'Authorization: Basic hunter2',
    'Bearer hunter2',
    'DB_PASS=hunter2',
    'MYSQL_PWD=hunter2',
    'STRIPE_KEY=hunter2',
    'Uid=sa;Pwd=hunter2',
    'Cookie: sid=hunter2',
    'redis-cli -h db -a hunter2',
    'The password for staging is hunter2',
    'The password is hunter2, use that',
    'mysql -u root -phunter2 shop',
    'curl -u me:hunter2 localhost',
    'deploy --api-key hunter2',
    `-----BEGIN RSA ${'PRIVATE'} KEY-----\nhunter2\n`,
    'postgres://me:p@hunter2@db/x',
  ]) {
    it(`hides the value in ${text}`, () => assert.doesNotMatch(redact(text), /hunter2/));
  }
  for (const text of [
    'src/components/settings-editor.test.js',
    'getUserAccountByIdentifier',
    'npm_config_registry_url',
    'Fix the token refresh',
    'Rule for passwords: never log them',
    'max_tokens=4096',
    `Revert ${'a1b2c3d4e5'.repeat(4)}`,
    'src/i18n/en-US/v2/a11y.ts',
    'The password is wrong',
    'mkdir -p src/a',
    '**/*.{ts,tsx}',
    'sk-learn-2024-notes.md',
  ]) {
    it(`leaves ${text}`, () => assert.equal(redact(text), text));
  }
});

describe('outlineCommand', () => {
  const { project } = new Sandbox({ 'src/a.js': '', 'my notes.md': '' });

  for (const [command, outline = command] of [
    ['npm test'],
    ['cd web && npm run build 2>&1 | tail -n 20'],
    ['rm -rf build'],
    ['node --check src/a.js'],
    ['grep -rn needle src "my notes.md"', 'grep -rn … src "my notes.md"'],
    ['git commit -m "Fix the cart; really"', 'git commit -m …'],
    ['echo the contents > src/a.js', 'echo … > src/a.js'],
    ["cat > src/a.js <<'END'\nthe contents\nEND", 'cat > src/a.js …'],
    ['git commit -m "$(printf "%s" one; two)"', 'git commit -m …'],
    ['git status\ngit diff --stat', 'git status ; git diff --stat'],
    ['git log \\\n  --oneline', 'git log --oneline'],
    ['# look; it is fine\nls', 'ls'],
    ['KEY=hunter2 mysql -phunter2 --password=hunter2', 'KEY=… mysql -p… --password=…'],
  ]) {
    it(`shows ${JSON.stringify(command)} as ${outline}`, () =>
      assert.equal(outlineCommand(command, project), outline));
  }

  it('shows no password, though nothing about it looks secret', () => {
    const uses = [
      'sshpass -p $ ssh host',
      'curl -u me:$ https://example.com/?key=$',
      'curl -H "X-Key: $" example.com',
      'mysql -p$',
      'export ANY=$',
      "echo '$' | docker login --password-stdin",
      'echo $ >> .env',
      'redis-cli auth $',
      'aws configure set key $',
      './login.sh admin $',
      'python -c "\nlogin(\\"$\\")\n$\n"',
      'sudo login $',
      'git config key $',
      'KEYS=($ $)',
      'echo one \\\n$',
      "printf £'don\\'t\n$\n'",
      'case £1 in\n$) ls;; esac',
      '[[ a || $ == b ]]',
    ];
    holds(
      fc.constantFrom(...uses),
      fc.stringMatching(/^zq[a-z]{4,10}[A-Z0-9./_-]{0,6}$/),
      (use, password) => {
        assert.doesNotMatch(
          outlineCommand(use.replaceAll('$', password).replaceAll('£', '$$'), project),
          /zq/,
        );
      },
    );
  });
});
