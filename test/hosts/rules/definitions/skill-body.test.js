import { describe, it } from 'mocha';
import { COMMAND, SKILL, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { prove, textOf } from './prove.js';

const between = ({ requests: [first] }) => (first && /<<(.*)>>/s.exec(textOf(first))?.[1]) ?? null;

describe('skill-argument on Claude Code', () => {
  const proves = (files, prompt, before, after) =>
    prove('skill-argument', {
      files,
      severities: ['warning'],
      options: { prompt },
      observe: between,
      before,
      after,
    });

  it('counts from $0', () =>
    proves({ [COMMAND]: '<<$1 as $2>>' }, '/ship src html', 'html as $2', 'src as html'));

  it('replaces $1 in code and in a price', () => {
    const body = "`awk '{ n += $1 }' | awk '{ print $1 }'` costs $0, $1.50 or $1,000";
    const replaced = "`awk '{ n += kb }' | awk '{ print $1 }'` costs src, $1.50 or $1,000";
    return proves({ [SKILL]: `${skill()}<<${body}>>` }, '/review src kb', replaced, body);
  });
});

describe('inline-command on Claude Code', () => {
  const proves = (body, keys, severity, after = 'Hi.') =>
    prove('inline-command', {
      files: {
        [SKILL]: `${skill(...keys)}<<${body}>>`,
        '.claude/skills/review/own.sh': 'echo Hi.',
        'a.sh': '#!/bin/sh\necho Hi.',
      },
      severities: [severity],
      options: { prompt: '/review', allowTools: false, args: ['--permission-mode', 'default'] },
      observe: (run) => between(run)?.trim() ?? null,
      before: null,
      after,
    });
  const ALLOWED = ['allowed-tools: Bash'];

  it("looks for a script from the project's folder", () => proves(' !`sh own.sh`', ALLOWED, 'error'));
  it('fills in only a variable in braces', () =>
    proves(' !`sh "$CLAUDE_SKILL_DIR/own.sh"`', ALLOWED, 'error'));
  it('needs the run bit', () => proves(' !`./a.sh`', ALLOWED, 'error'));
  it('refuses a command that no rule covers', () =>
    proves(' !`sh a.sh`', ['allowed-tools: Bash(git *)'], 'warning'));
  it('runs an example in a code block', () =>
    proves('\n```\n!`npm run status`\n```\n', [], 'warning', '```\n\\!`npm run status`\n```'));
});
