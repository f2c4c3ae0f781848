import assert from 'node:assert/strict';
import { Disk } from '../../../../src/platform/disk.ts';
import { CONFIG_FILE } from '../../../../src/platform/layout.ts';
import { locate } from '../../../../src/platform/text.ts';
import { configProblems, isIgnored } from '../../../../src/analysis/rules/config.ts';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';

const SKILL = '.claude/skills/old/SKILL.md';

function configured(config) {
  const sandbox = new Sandbox({ [CONFIG_FILE]: config, [SKILL]: '---\nname: old\n---\nText.\n' });
  const context = { project: sandbox.project, environment: sandbox.environment, disk: new Disk() };
  return {
    ignores: (name) => isIgnored(sandbox.path(name), context),
    severities: findingsIn(sandbox).map(({ severity }) => severity),
    problems: configProblems(context).map(
      ({ source, span, severity, message }) => `${locate(source, span.start).line} ${severity} ${message}`,
    ),
  };
}

const ignoring = (...globs) => configured(`check:\n  ignore: ${JSON.stringify(globs)}\n`);
const RULE_AS_ERROR = '  rules:\n    description-missing: error\n';

describe('the configuration', () => {
  for (const [level, expected] of Object.entries({ off: [], OFF: [], info: ['info'], Error: ['error'] })) {
    it(`sets a rule to ${level}`, () => {
      const { severities, problems } = configured(`check:\n  rules:\n    description-missing: ${level}\n`);
      assert.deepEqual([severities, problems], [expected, []]);
    });
  }

  it('reads the same with a byte order mark and CRLF, and among other keys', () => {
    const { severities, problems } = configured(
      `\ufeffmode: 1\ncheck:\n${RULE_AS_ERROR}`.replaceAll('\n', '\r\n'),
    );
    assert.deepEqual([severities, problems], [['error'], []]);
  });

  it('reads the same with bare carriage returns', () => {
    assert.deepEqual(configured(`# Ours.\ncheck:\n${RULE_AS_ERROR}`.replaceAll('\n', '\r')).severities, [
      'error',
    ]);
  });

  it('may be blank at any level', () => {
    for (const config of ['', '# Later.\n', 'check:\n', 'check:\n  ignore:\n  rules:\n']) {
      const { severities, problems } = configured(config);
      assert.deepEqual([severities, problems], [['warning'], []]);
    }
  });

  for (const glob of [
    SKILL,
    '.claude',
    './.claude/skills/',
    '/.claude/skills',
    '**/old',
    '*/*/{old,new}/**',
    '.claude\\skills',
  ])
    it(`ignores a file by ${glob}`, () => assert.deepEqual(ignoring(glob).severities, []));

  it('matches whole names, from the project down, and nothing outside it', () => {
    assert.deepEqual(ignoring('old', '.claude/skills/ol').severities, ['warning']);
    assert.equal(ignoring('**').ignores('~/.claude/settings.json'), false);
  });

  it('takes a file back with !', () => {
    const { ignores } = ignoring('docs', '!docs/en');
    assert.deepEqual([ignores('docs/de/a.md'), ignores('docs/en/a.md')], [true, false]);
  });

  const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('');
  const FAULTS = {
    'a syntax error': ['other: "open\n', /^\d error This is not valid YAML/],
    'a wrong type': ['  ignore: docs\n', /^4 error ignore must be a list/],
    'a glob that is not text': ['  ignore: [12]\n', /^4 error This must be a glob/],
    'an unknown key': ['  Ignore: []\n', /^4 warning .* Did you mean ignore\?/],
    'an unknown rule': ['    script-mising: off\n', /^4 warning .* Did you mean script-missing\?/],
    'an unknown severity': ['    script-missing: loud\n', /^4 error .* off, info, warning, error/],
    'an alias bomb': [`a0: &a0 [x]\n${bomb}`, /^5 error The aliases/],
    'braces that multiply': [
      `  ignore: ["${'{a,b}'.repeat(40)}"]\n`,
      /^4 error This glob would take too long/,
    ],
    'a huge range': ['  ignore: ["{1..999999999}"]\n', /^4 error This glob would take too long/],
    'wildcards that backtrack': [
      `  ignore: ["${'*a'.repeat(20)}b"]\n`,
      /^4 error This glob would take too long/,
    ],
    'nested repeats': ['  ignore: ["+(+(a))b"]\n', /^4 error This glob would take too long/],
  };
  for (const [name, [fault, expected]] of Object.entries(FAULTS)) {
    it(`reports ${name} by line, and applies the rest`, () => {
      const { severities, problems } = configured(`check:\n${RULE_AS_ERROR}${fault}`);
      assert.deepEqual(severities, ['error']);
      assert.equal(problems.length, 1);
      assert.match(problems[0], expected);
    });
  }

  it('says so when it is too large to read', () => {
    assert.match(configured('#'.repeat(70_000)).problems[0], /^1 error .* none of it applies/);
  });
});
