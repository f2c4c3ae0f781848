import { describe, it } from 'mocha';
import {
  AGENT,
  COMMAND,
  SKILL,
  markdown,
  skillAt,
} from '../../../unit/analysis/rules/definitions/fixtures.js';
import { listed, prove } from './prove.js';

describe('name-clash on Claude Code', () => {
  it("prefers the user's skill, any skill to a command, and the project's agent", () =>
    prove('name-clash', {
      files: {
        [SKILL]: markdown('description: Project'),
        [`~/${SKILL}`]: markdown('description: User'),
        [skillAt('ship')]: markdown('description: Skill'),
        [`~/${COMMAND}`]: markdown('description: Command'),
        [AGENT]: markdown('name: critic', 'description: Project'),
        [`~/${AGENT}`]: markdown('name: critic', 'description: User'),
      },
      severities: Array(3).fill('warning'),
      mend: (sandbox) => [`~/${SKILL}`, skillAt('ship'), AGENT].forEach((name) => sandbox.remove(name)),
      observe: listed('review', 'ship', 'critic'),
      before: ['User', 'Skill', 'Project'],
      after: ['Project', 'Command', 'User'],
    }));
});
