// Sample files for the rules about skills and agents, and the two ways in which their tests check them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { Disk } from '../../../../../src/platform/disk.ts';
import { scan } from '../../../../../src/analysis/inventory/scan.ts';
import { applyFix, checkMarked, findingsIn } from '../../../../support/rules.js';
import { tempFolder } from '../../../../support/sandbox.js';

export const skillAt = (name) => `.claude/skills/${name}/SKILL.md`;
export const agentAt = (name) => `.claude/agents/${name}.md`;
export const SKILL = skillAt('review');
export const AGENT = agentAt('critic');
export const COMMAND = '.claude/commands/ship.md';

export const markdown = (...lines) => ['---', ...lines, '---', 'Body.', ''].join('\n');
export const skill = (...lines) => markdown('description: Reviews code', ...lines);
export const agent = (...lines) => markdown('name: critic', 'description: Finds faults', ...lines);
export const hooks = (command, event = 'PreToolUse') =>
  [`  ${event}:`, '    - hooks:', '        - type: command', `          command: ${command}`].join('\n');

/** The files of an installed and enabled plugin named `kit`. */
export function plugin(files, root = tempFolder()) {
  const own = Object.entries({ '.claude-plugin/plugin.json': { name: 'kit' }, ...files });
  return {
    ...Object.fromEntries(own.map(([name, content]) => [join(root, name), content])),
    '~/.claude/settings.json': { enabledPlugins: { 'kit@shop': true } },
    '~/.claude/plugins/installed_plugins.json': {
      version: 2,
      plugins: { 'kit@shop': [{ installPath: root }] },
    },
  };
}

export const inventoryOf = ({ project, environment }) => scan({ project, environment, disk: new Disk() });

export const withCrlf = (text) => text.replaceAll('\n', '\r\n');
const mapTexts = (files, change) =>
  Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      name,
      typeof content === 'string' ? change(content) : content,
    ]),
  );

/**
 * Hands `define` two functions that each add a test of `rule`.
 * `accepts` wants no finding. `reports` wants the marked ranges, and that the first is as `expected` says.
 * With `fixed`, its fix must leave those files, also when they were saved on Windows unless `onlyLf` is set.
 */
export function describeRule(rule, define) {
  function check(files, { severity, message, fixed, needsReview = false }) {
    const { sandbox, findings } = checkMarked(rule, files);
    const [finding] = findings;
    assert.equal(finding.severity, severity);
    assert.match(finding.message, message);
    if (!fixed) return assert.deepEqual(finding.fixes ?? [], []);
    assert.equal(finding.fixes[0].needsReview ?? false, needsReview);
    applyFix(finding.fixes[0]);
    for (const [name, text] of Object.entries(fixed))
      assert.equal(sandbox.read(name).replace(/^\ufeff/, ''), text);
    assert.equal(findingsIn(sandbox).filter((each) => each.rule === rule).length, findings.length - 1);
  }

  function reports(title, files, expected) {
    it(`reports ${title}`, () => check(files, expected));
    if (!expected.fixed || expected.onlyLf) return;
    it(`fixes ${title} in files with CRLF and a byte order mark`, () =>
      check(
        mapTexts(files, (text) => `\ufeff${withCrlf(text)}`),
        { ...expected, fixed: mapTexts(expected.fixed, withCrlf) },
      ));
  }

  const accepts = (title, files) =>
    it(`accepts ${title}`, () => assert.deepEqual(checkMarked(rule, files).findings, []));
  describe(rule, () => define({ reports, accepts }));
}
