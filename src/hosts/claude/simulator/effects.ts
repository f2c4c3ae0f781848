// What an answer can bring about on each event. An event that is not listed heeds none.
import answers from '../generated/answers.json';

export interface Effects {
  /** What a block does, after "will", and who is told the reason. */
  readonly block?: { readonly does: string; readonly tells: 'toModel' | 'toUser' };
  /** What `"onFailure": "block"` does where an exit code blocks nothing. */
  readonly failureBlock?: Effects['block'];
  /** What becomes of plain text, after "will", where it does not go to the model. */
  readonly usesText?: string;
  readonly textIsContext?: true;
  /** Whether `"continue": false` ends the turn. */
  readonly stops?: true;
}

const blocks = (does: string, tells: 'toModel' | 'toUser' = 'toModel'): Effects => ({
  block: { does, tells },
});

const IN_TURN = { stops: true } as const;
const READS_TEXT = { textIsContext: true } as const;

export const EFFECTS = new Map(
  Object.entries<Effects>({
    PreToolUse: {
      ...IN_TURN,
      ...blocks('block the call'),
    },
    PostToolUse: {
      ...IN_TURN,
      ...blocks('tell the model of the objection, though the call has already run'),
    },
    PostToolUseFailure: blocks('tell the model of the objection'),
    PostToolBatch: { ...IN_TURN, ...blocks('end the turn before the model is asked again', 'toUser') },
    PermissionRequest: { failureBlock: { does: 'refuse the call', tells: 'toModel' } },
    PreSkillShellCommand: blocks('block the command'),
    UserPromptSubmit: {
      ...IN_TURN,
      ...READS_TEXT,
      ...blocks('block the prompt', 'toUser'),
    },
    UserPromptExpansion: { ...IN_TURN, ...READS_TEXT, ...blocks('block the command', 'toUser') },
    SessionStart: READS_TEXT,
    Stop: { ...IN_TURN, ...blocks('keep the agent working for another turn') },
    SubagentStop: { ...IN_TURN, ...blocks('keep the subagent working for another turn') },
    PreCompact: {
      ...blocks('block the compaction', 'toUser'),
      usesText: 'pass the output to the summariser',
    },
    PostCompact: { usesText: 'show the output to the user' },
    PreModelSwitch: blocks('block the change of model', 'toUser'),
    PostModelSwitch: READS_TEXT,
    TeammateIdle: { stops: true, ...blocks('keep the teammate working') },
    TaskCreated: blocks('block the new task'),
    TaskCompleted: blocks('keep the task open'),
    Elicitation: blocks('refuse the request for input', 'toUser'),
    ElicitationResult: blocks('turn the answer into a refusal', 'toUser'),
    ConfigChange: blocks('keep the old settings', 'toUser'),
    WorktreeCreate: { usesText: 'take the output as the path of the new worktree' },
  }),
);

/** The host has no one left to tell. */
export const UNHEARD_EVENTS = ['StopFailure', 'SessionEnd'];

/** The fields that `hookSpecificOutput` may hold, by event. */
export const SPECIFIC_FIELDS = new Map(Object.entries(answers.specificFields));
