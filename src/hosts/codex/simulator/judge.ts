import { jsonValue } from '../../../formats/json';
import { asFields, asText, isFields, type Fields } from '../../../platform/unknown';
import { adviceOnFailure, joined, wordingFor } from '../../judgement';
import { HOST_TITLES } from '../../registry';
import type { Judgement, Reply } from '../../simulator';
import { events } from '../events';
import { hookFacts } from '../hook-facts';
import { faultIn } from './answer';

const MAX_CONTEXT = 10_000;
const LIKE_JSON = /^[{[]/;
const { blockingExit, answerAdvice } = hookFacts;
const { will, ignore, goesOnWith, noObjection, addsContext, showsMessage, cannotDecideInBackground } =
  wordingFor(HOST_TITLES.codex);

/** What a block does, after "will". */
const BLOCKS = new Map(
  Object.entries({
    PreToolUse: 'block the call',
    PermissionRequest: 'refuse the call',
    PostToolUse: 'tell the model of the objection, though the call has already run',
    UserPromptSubmit: 'block the prompt',
    Stop: 'keep the agent working for another turn',
    SubagentStop: 'keep the subagent working for another turn',
  }),
);

export function judge(event: string, handler: Fields, reply: Reply): Judgement {
  const judgement = afterFailure(event, handler, reply, inForeground(event, reply));
  const isDecisive = ['block', 'stop', 'allow'].includes(judgement.outcome);
  if (isDecisive && handler.async === true && !events.get(event)?.alwaysWaits)
    return cannotDecideInBackground;
  const { length } = judgement.toModel ?? '';
  if (length <= MAX_CONTEXT || handler.additionalContextLimit !== undefined) return judgement;
  const overflow = `The text has ${length} characters, and the model gets about ${MAX_CONTEXT} of them.`;
  return { ...judgement, warnings: [...judgement.warnings, overflow] };
}

/** Plain text is no failure, but an answer that the host discards is. */
function afterFailure(
  event: string,
  { onFailure }: Fields,
  { exitCode, stdout }: Reply,
  judgement: Judgement,
): Judgement {
  const hasFailed = judgement.outcome === 'ignore' && (exitCode !== 0 || LIKE_JSON.test(stdout.trim()));
  return hasFailed && onFailure === 'block' && BLOCKS.has(event) && !events.get(event)?.repeatFlag
    ? {
        ...block(event, 'the hook has failed and "onFailure" is "block"', undefined),
        warnings: judgement.warnings,
      }
    : judgement;
}

function inForeground(event: string, { terminationReason, exitCode, stdout, stderr }: Reply): Judgement {
  if (terminationReason) return ignore(terminationReason);
  const exited = `the hook exited with ${String(exitCode)}`;
  if (exitCode === blockingExit) {
    if (!BLOCKS.has(event)) return ignore(`exit code ${blockingExit} blocks nothing on ${event}`);
    return stderr.trim()
      ? block(event, exited, stderr.trim())
      : ignore(`${exited} and gave no reason`, 'To block, print the reason to stderr.');
  }
  if (exitCode !== 0)
    return ignore(
      exited,
      ...(BLOCKS.has(event) ? [adviceOnFailure(stderr, `To block, exit with ${blockingExit}.`)] : []),
    );
  const text = stdout.trim();
  if (!LIKE_JSON.test(text) && text !== '') {
    return events.get(event)?.readsOutput
      ? will('context', "add the output to the model's context", `the hook printed plain text on ${event}`, {
          toModel: text,
        })
      : ignore(`plain text reaches no one on ${event}`, answerAdvice);
  }
  const answer = text === '' ? {} : jsonValue(text);
  if (!isFields(answer))
    return ignore(`its output starts with ${text.charAt(0)}, but is not one JSON object`);
  const fault = faultIn(event, answer);
  return fault
    ? ignore(fault, 'One such fault costs the whole answer, a block included.')
    : answered(event, answer);
}

function answered(event: string, answer: Fields): Judgement {
  const inner = asFields(answer.hookSpecificOutput);
  const [context, message] = [asText(inner.additionalContext), asText(answer.systemMessage)];
  const judgement =
    decided(event, answer, inner) ??
    (context ? addsContext : undefined) ??
    (message ? showsMessage : undefined) ??
    noObjection;
  return {
    ...judgement,
    toModel: joined(judgement.toModel, context),
    toUser: joined(judgement.toUser, message),
    updatedInput: isFields(inner.updatedInput) ? inner.updatedInput : undefined,
  };
}

function decided(event: string, answer: Fields, inner: Fields): Judgement | undefined {
  const { behavior, message } = asFields(inner.decision);
  if (answer.continue === false)
    return will('stop', 'stop there', '"continue" is false', { toUser: asText(answer.stopReason) });
  if (answer.decision) return block(event, '"decision" is "block"', asText(answer.reason));
  if (inner.permissionDecision === 'deny')
    return block(event, '"permissionDecision" is "deny"', asText(inner.permissionDecisionReason));
  if (behavior === 'deny') return block(event, '"behavior" is "deny"', asText(message));
  if (behavior === 'allow')
    return will('allow', 'allow the call without asking the user', '"behavior" is "allow"');
  return inner.updatedInput ? goesOnWith('updatedInput') : undefined;
}

function block(event: string, why: string, reason: string | undefined): Judgement {
  return will('block', BLOCKS.get(event) ?? 'block', why, {
    [event === 'UserPromptSubmit' ? 'toUser' : 'toModel']: reason,
  });
}
