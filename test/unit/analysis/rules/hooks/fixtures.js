import assert from 'node:assert/strict';
import { applyFix, checkMarked, findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';

export const SETTINGS = '.claude/settings.json';
export const SKILL = '.claude/skills/s/SKILL.md';
export const AGENT = '.claude/agents/a.md';
export const DIR = '$CLAUDE_PROJECT_DIR';

/** A settings file with this JSON text under one event. */
export const under = (event, json) => ({ [SETTINGS]: `{ "hooks": { "${event}": ${json} } }` });

/** A settings file with one handler, given as JSON text. */
export const handler = (json, event = 'PreToolUse') => under(event, `[{ "hooks": [${json}] }]`);

/** A settings file with one command. */
export const command = (line, { event = 'PreToolUse', matcher, ...keys } = {}) =>
  under(event, JSON.stringify([{ matcher, hooks: [{ type: 'command', command: line, ...keys }] }]));

export const matcher = (text, event) => command('true', { matcher: text, event });

/** A skill or an agent with this YAML as its one handler. */
export const frontmatter = (yaml, event = 'PreToolUse') =>
  `---\nname: a\ndescription: Does a thing.\nhooks:\n  ${event}:\n    - hooks:\n        - type: command\n          ${yaml}\n---\nText.\n`;

/** A project that has installed a plugin, in `~/p`, with these files. */
export function withPlugin(files) {
  const sandbox = new Sandbox(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [`~/p/${name}`, content])),
  );
  sandbox.write({
    '~/.claude/settings.json': { enabledPlugins: { 'p@m': true } },
    '~/.claude/plugins/installed_plugins.json': {
      plugins: { 'p@m': [{ installPath: sandbox.path('~/p') }] },
    },
  });
  return sandbox;
}

/** Each finding as `rule: severity`. */
export const verdicts = (sandbox) => findingsIn(sandbox).map(({ rule, severity }) => `${rule}: ${severity}`);

/** Assertions about one rule. */
export function about(rule) {
  return {
    /** It reports the marked ranges, each with this severity and a message that matches. */
    reports(severity, message, files) {
      const result = checkMarked(rule, files);
      assert.notEqual(result.findings.length, 0);
      for (const finding of result.findings) {
        assert.equal(finding.severity, severity, finding.message);
        assert.match(finding.message, message);
      }
      return result;
    },

    accepts(...projects) {
      for (const files of projects) assert.deepEqual(checkMarked(rule, files).findings, []);
    },

    /** Its first fix leaves these files, and nothing more to report. Returns the fix. */
    fixes(before, after) {
      const { sandbox, findings } = checkMarked(rule, before);
      const [fix] = findings[0].fixes;
      applyFix(fix);
      for (const [name, text] of Object.entries(after)) assert.equal(sandbox.read(name), text);
      assert.deepEqual(
        findingsIn(sandbox).flatMap((finding) => (finding.rule === rule ? finding.message : [])),
        [],
      );
      return fix;
    },
  };
}

const RUNNERS = { sh: 'bash', py: 'python3', js: 'node' };
const READ_INPUT = {
  sh: '',
  py: 'import json, os, sys\ndata = json.load(sys.stdin)\n',
  js: "const data = JSON.parse(require('fs').readFileSync(0));\n",
};

/** A hook that runs this code from the file `h.<language>`. Python and JavaScript have the input in `data`. */
export const running = (language, code, { after = '', ...keys } = {}) => ({
  ...command(`${RUNNERS[language]} "${DIR}/h.${language}"${after}`, keys),
  [`h.${language}`]: READ_INPUT[language] + code,
});

/** The same hook, in another host's file. */
export const movedTo = (file, { [SETTINGS]: settings, ...files }) => ({
  [file]: settings.replace(`${DIR}/`, ''),
  ...files,
});
