// Before a call, every failure blocks. Anywhere else, only JSON does.
import { jsonValue } from '../../../formats/json';
import { asFields, asText, isFields, type Fields } from '../../../platform/unknown';
import { adviceOnFailure, hidesJson, joined, ONLY_JSON_ADVICE, wordingFor } from '../../judgement';
import { HOST_TITLES } from '../../registry';
import type { Judgement, Reply } from '../../simulator';
import { events, ownSpelling } from '../events';
import { hookFacts } from '../hook-facts';

const { will, ignore, goesOnWith, noObjection, addsContext } = wordingFor(HOST_TITLES.copilot);

const TAKE_CONTEXT = /^(sessionStart|subagentStart|userPromptSubmitted|notification|(pre|post)ToolUse\w*)$/;
const CHANGES: Partial<Record<string, string>> = {
  postToolUse: 'modifiedResult',
  subagentStop: 'modifiedResponse',
  userPromptTransformed: 'modifiedTransformedPrompt',
};

const DENIALS: Partial<Record<string, string>> = {
  preToolUse: '{"permissionDecision": "deny", "permissionDecisionReason": "…"}',
  permissionRequest: '{"behavior": "deny", "message": "…"}',
};

/** What `"decision": "block"` does, after "will", and who is told the reason. */
const BLOCKS: Partial<Record<string, { does: string; tells: 'toModel' | 'toUser' }>> = {
  postToolUse: { does: 'tell the model the reason, though the call has already run', tells: 'toModel' },
  userPromptSubmitted: { does: 'block the prompt', tells: 'toUser' },
  agentStop: { does: 'keep the agent working for another turn', tells: 'toModel' },
  subagentStop: { does: 'keep the subagent working for another turn', tells: 'toModel' },
};

export function judge(written: string, _handler: Fields, reply: Reply): Judgement {
  const { terminationReason, exitCode, stderr } = reply;
  const event = ownSpelling(written);
  // A hook that runs out of time lets the call through.
  if (terminationReason && !/SIG|start/.test(terminationReason)) return ignore(terminationReason);
  const stdout = withoutProgress(reply.stdout);
  const json = jsonValue(stdout);
  const answer = isFields(json) ? answered(written, json) : undefined;
  if (exitCode === 0) return answer ?? plainText(event, stdout);
  const why = terminationReason ?? `the hook exited with ${String(exitCode)}`;
  if (exitCode === 2 && answer?.outcome === 'block') return answer;
  if (events.get(event)?.blockingExits === 'all') {
    const howToBlock = `The model is told no reason. To give one, exit with 0 and print ${DENIALS[event] ?? ''}.`;
    return will('block', 'block the call', why, { warnings: [adviceOnFailure(stderr, howToBlock)] });
  }
  if (exitCode !== 2 || stderr.trim() === '') return ignore(`${why}, which blocks nothing on ${written}`);
  return event === 'postToolUseFailure'
    ? will('context', "add stderr to the model's context", why, { toModel: stderr.trim() })
    : { ...ignore(`${why}, which blocks nothing on ${written}`), toUser: stderr.trim() };
}

/** The host shows such lines while the hook runs, and takes them out of its answer. */
function withoutProgress(stdout: string): string {
  const isProgress = (line: string): boolean =>
    line.includes('"progress"') && asFields(jsonValue(line)).type === 'progress';
  return stdout
    .split('\n')
    .filter((line) => !isProgress(line))
    .join('\n')
    .trim();
}

function plainText(event: string, text: string): Judgement {
  if (text === '') return noObjection;
  if (event === 'permissionRequest') return will('block', 'block the call', 'the output is not JSON');
  return ignore('plain text reaches no one', hidesJson(text) ? ONLY_JSON_ADVICE : hookFacts.answerAdvice);
}

function answered(written: string, outer: Fields): Judgement {
  const event = ownSpelling(written);
  const inner = asFields(outer.hookSpecificOutput);
  // Only this spelling of this event reads Claude Code's wrapper.
  const answer = written === 'PreToolUse' ? { modifiedArgs: inner.updatedInput, ...inner, ...outer } : outer;
  const context = TAKE_CONTEXT.test(event) ? asText(answer.additionalContext) : undefined;
  const input = event === 'preToolUse' && isFields(answer.modifiedArgs) ? answer.modifiedArgs : undefined;
  const change = input ? 'modifiedArgs' : CHANGES[event];
  const heard =
    decided(event, answer) ??
    (context ? addsContext : undefined) ??
    (change && change in answer ? goesOnWith(change) : undefined);
  if (heard)
    return { ...heard, toModel: joined(heard.toModel, context), ...(input && { updatedInput: input }) };
  const unread = unreadIn(written, answer, inner);
  return unread ? ignore(unread) : noObjection;
}

function decided(event: string, answer: Fields): Judgement | undefined {
  const [key, reason] =
    event === 'permissionRequest'
      ? ['behavior', 'message']
      : ['permissionDecision', 'permissionDecisionReason'];
  const why = `"${key}" is "${String(answer[key])}"`;
  if (events.get(event)?.blockingExits === 'all') {
    if (answer[key] === 'deny')
      return will('block', 'block the call', why, { toModel: asText(answer[reason]) });
    if (answer[key] === 'allow') return will('allow', 'run the call without asking', why);
    return answer[key] === 'ask' && event === 'preToolUse' ? will('ask', 'ask the user', why) : undefined;
  }
  const [effect, text] = [BLOCKS[event], asText(answer.reason)];
  return effect && text && answer.decision === 'block'
    ? will('block', effect.does, '"decision" is "block"', { [effect.tells]: text })
    : undefined;
}

/** Why an answer that says something has no effect. */
function unreadIn(written: string, answer: Fields, inner: Fields): string | undefined {
  if (written !== 'PreToolUse' && Object.keys(inner).some((key) => key !== 'hookEventName'))
    return `on ${written} it reads nothing inside "hookSpecificOutput", only keys at the top`;
  if (answer.decision === 'block' && BLOCKS[ownSpelling(written)]) return 'a block needs a "reason"';
  const isSaid = (key: string): boolean =>
    Boolean(answer[key]) && !/^(allow|approve)$/.test(String(answer[key]));
  const key =
    answer.continue === false
      ? 'continue'
      : ['decision', 'permissionDecision', 'behavior', 'additionalContext', 'systemMessage'].find(isSaid);
  return key && `this "${key}" means nothing to it on ${written}`;
}
