import assert from 'node:assert/strict';
import { entry, healthIn, markdown } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

const hooks = (event, ...args) => ({ '.claude/settings.json': { hooks: { [event]: [entry(...args)] } } });
const skill = (text) => ({ '.claude/skills/a/SKILL.md': text });
const SCRIPT = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh';

describe("a row's first reason", () => {
  for (const [start, files] of Object.entries({
    'a.sh does not exist': hooks('Stop', SCRIPT),
    'a.sh is not executable': { ...hooks('Stop', SCRIPT), '.claude/hooks/a.sh': '#!/bin/sh\n' },
    'Unknown event "PreTooluse"': hooks('PreTooluse', 'true', { colour: 'red' }),
    'Unknown key "timout"': hooks('Stop', 'true', { timout: 5 }),
    '"timeout" must be a number': hooks('SessionStart', 'true', { timeout: '5' }),
    'file_path is not sent': hooks('PreToolUse', 'jq -r .file_path >> log'),
    'It has no closing ---': skill('---\nname: a\ndescription: Ships a release.\n'),
    'The YAML is invalid': skill(markdown('description: [a\n"b')),
    'Unknown key allowed_tools': skill(markdown('description: Ships a release.\nallowed_tools: Read')),
    'It needs "name", so Gemini CLI drops this skill.': {
      '.gemini/skills/a/SKILL.md': markdown('description: a'),
    },
  })) {
    it(`starts with its cause: ${start}`, () => {
      const [{ message }] = healthIn(new Sandbox(files)).rows[0].remarks;
      assert.equal(message.slice(0, start.length), start, message);
    });
  }
});
