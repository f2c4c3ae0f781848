// The first of these that applies decides: the background, a terminationReason, "continue", a block, a failure, the rest.
import { asText, type Fields } from '../../../platform/unknown';
import { adviceOnFailure, joined, ONLY_JSON_ADVICE, wordingFor } from '../../judgement';
import { HOST_TITLES } from '../../registry';
import type { Judgement, Reply } from '../../simulator';
import { hookFacts } from '../hook-facts';
import { asksForBackground, readOutput, type Answer, type Output } from './answer';
import { isMetOnlyInWrapper } from './condition';
import { EFFECTS, UNHEARD_EVENTS, type Effects } from './effects';

const MAX_CONTEXT = 10_000;
const { blockingExit, answerAdvice, events } = hookFacts;
const { will, ignore, goesOnWith, noObjection, addsContext, showsMessage, cannotDecideInBackground } =
  wordingFor(HOST_TITLES.claude);

interface Case extends Reply {
  readonly event: string;
  readonly effects: Effects;
  readonly handler: Fields;
  readonly output: Output;
  readonly answer: Answer;
  /** The command line, in a call of Bash. */
  readonly line?: string;
}

export function judge(
  event: string,
  handler: Fields,
  reply: Reply,
  tool?: string,
  argument?: string,
): Judgement {
  const output = readOutput(event, reply.terminationReason ? '' : reply.stdout, tool);
  const answer = output.kind === 'answer' ? output.answer : {};
  const it: Case = {
    ...reply,
    event,
    effects: EFFECTS.get(event) ?? {},
    handler,
    output,
    answer,
    line: tool === 'Bash' ? argument : undefined,
  };
  return (
    unheard(it) ??
    inBackground(it) ??
    withSideEffects(
      it,
      stopped(it) ?? blocked(it) ?? failed(it) ?? unlessWrapped(it, permission(it)) ?? said(it) ?? idle(it),
    )
  );
}

function unheard({ event, output, answer }: Case): Judgement | undefined {
  const says = output.kind === 'text' ? output.text !== '' : Object.keys(answer).length > 0;
  return says && UNHEARD_EVENTS.includes(event) ? ignore(`no one reads it on ${event}`) : undefined;
}

function inBackground(it: Case): Judgement | undefined {
  const { handler, exitCode, stdout, stderr, answer } = it;
  if (handler.async !== true && handler.asyncRewake !== true && !asksForBackground(stdout)) return undefined;
  if (handler.asyncRewake === true && exitCode === blockingExit) {
    const why = `the hook exited with ${blockingExit} under "asyncRewake"`;
    return will('context', 'go on, and wake the model later', why, {
      toModel: stderr.trim() || stdout.trim(),
    });
  }
  if (exitCode === blockingExit || (stopped(it) ?? blocked(it) ?? permission(it)))
    return cannotDecideInBackground;
  const toModel = answer.hookSpecificOutput?.additionalContext ?? answer.systemMessage;
  if (toModel)
    return will('context', 'add this context later', 'the hook runs in the background', { toModel });
  const fault = faultOf(it);
  return fault ? ignore(fault) : will('proceed', 'go on without waiting', 'the hook runs in the background');
}

function stopped({ event, effects, answer }: Case): Judgement | undefined {
  if (answer.continue !== false || !effects.stops) return undefined;
  const warnings =
    event === 'PreToolUse' && !objectionIn(answer)
      ? ['The call itself still runs. To prevent that, also answer "permissionDecision": "deny".']
      : [];
  return will('stop', 'end the turn', '"continue" is false', { toUser: answer.stopReason, warnings });
}

function blocked({ effects: { block }, answer, exitCode, stdout, stderr }: Case): Judgement | undefined {
  const decision = answer.hookSpecificOutput?.decision;
  if (decision?.behavior === 'deny')
    return will('block', 'refuse the call', '"behavior" is "deny"', { toModel: decision.message });
  const objection = objectionIn(answer);
  if (!block || (!objection && exitCode !== blockingExit)) return undefined;
  const { why, reason } = objection ?? { why: `the hook exited with ${blockingExit}`, reason: stderr.trim() };
  const lost = stdout.trim() && !objection ? ' It takes the reason from stderr, not stdout.' : '';
  const warnings = reason ? [] : [`The host has no reason to pass on.${lost}`];
  return will('block', block.does, why, { [block.tells]: reason || undefined, warnings });
}

function objectionIn(answer: Answer): { why: string; reason?: string } | undefined {
  const { permissionDecision, permissionDecisionReason } = answer.hookSpecificOutput ?? {};
  if (permissionDecision === 'deny')
    return { why: '"permissionDecision" is "deny"', reason: permissionDecisionReason ?? answer.reason };
  return answer.decision === 'block' ? { why: '"decision" is "block"', reason: answer.reason } : undefined;
}

function failed(it: Case): Judgement | undefined {
  const { event, effects, handler, exitCode, stderr } = it;
  const block = effects.block ?? effects.failureBlock;
  const fault = faultOf(it);
  if (!fault) return undefined;
  if (block && handler.onFailure === 'block' && !events.get(event)?.repeatFlag)
    return will('block', block.does, `${fault} and "onFailure" is "block"`, {
      [block.tells]: joined(stderr.trim(), it.output.kind === 'rejected' ? it.stdout.trim() : undefined),
    });
  if (exitCode === blockingExit) return ignore(unreadIn(it).join(', and '));
  return effects.block && exitCode === 1
    ? ignore(
        `${fault}, which counts as a failure`,
        adviceOnFailure(stderr, `To block, exit with ${blockingExit}.`),
      )
    : ignore(fault);
}

/** A valid JSON answer counts whatever the exit code. */
function faultOf({ terminationReason, output, exitCode }: Case): string | undefined {
  if (output.kind === 'rejected') return output.why;
  if (exitCode === 0 || output.kind === 'answer') return undefined;
  return terminationReason ?? `the hook exited with ${String(exitCode)}`;
}

function permission({ event, answer }: Case): Judgement | undefined {
  const { permissionDecision, permissionDecisionReason, decision } = answer.hookSpecificOutput ?? {};
  const allow = (why: string): Judgement => will('allow', 'allow the call without asking the user', why);
  const why = `"permissionDecision" is "${String(permissionDecision)}"`;
  if (permissionDecision === 'ask')
    return will('ask', 'ask the user', why, { toUser: permissionDecisionReason });
  if (permissionDecision === 'defer') return will('defer', 'put the call off and exit, if run with -p', why);
  if (permissionDecision === 'allow') return allow(why);
  if (decision?.behavior === 'allow') return allow('"behavior" is "allow"');
  return event === 'PreToolUse' && answer.decision === 'approve'
    ? allow('"decision" is "approve"')
    : undefined;
}

function unlessWrapped({ handler, line }: Case, decision: Judgement | undefined): Judgement | undefined {
  const condition = asText(handler.if);
  return decision && condition && line && isMetOnlyInWrapper(condition, line)
    ? ignore(
        'a hook whose "if" is met only inside a wrapper such as env or timeout can deny, but not allow or ask',
      )
    : decision;
}

function said(it: Case): Judgement | undefined {
  const { event, output, answer } = it;
  if (output.kind === 'text') return output.text ? plainText(it, output.text, output.hidesJson) : undefined;
  if (!answer.hookSpecificOutput?.additionalContext) return answer.systemMessage ? showsMessage : undefined;
  return events.get(event)?.repeatFlag
    ? will(
        'block',
        'keep the agent working for another paid turn',
        `the model must read context on ${event}`,
        {
          warnings: ['To tell only the user, answer with "systemMessage".'],
        },
      )
    : addsContext;
}

function plainText({ event, effects }: Case, text: string, hidesJson: boolean): Judgement {
  const mixed = 'other text around the JSON makes all of the output plain text';
  const why = hidesJson ? mixed : `the hook printed plain text on ${event}`;
  const warnings = hidesJson ? [ONLY_JSON_ADVICE] : [];
  if (effects.textIsContext)
    return will('context', "add the output to the model's context", why, { toModel: text, warnings });
  if (effects.usesText) return will('proceed', effects.usesText, why, { warnings });
  return hidesJson
    ? ignore(mixed, ONLY_JSON_ADVICE)
    : ignore(`plain text reaches no one on ${event}`, answerAdvice);
}

function idle(it: Case): Judgement {
  const changes = Object.keys(it.answer.hookSpecificOutput ?? {}).filter(
    (key) => !['hookEventName', 'additionalContext', 'permissionDecisionReason'].includes(key),
  );
  if (changes.length > 0) return goesOnWith(...changes);
  const unread = unreadIn(it);
  if (unread.length > 0) return ignore(unread.join(', and '));
  const work = events.get(it.event)?.takesOver;
  if (work) return will('block', `fail at ${work.work}`, `the hook did not print ${work.answer}`);
  return noObjection;
}

function unreadIn({ event, effects, output, answer, exitCode }: Case): string[] {
  return [
    ...(exitCode === blockingExit && !effects.block
      ? [`exit code ${blockingExit} blocks nothing on ${event}`]
      : []),
    ...(output.kind === 'answer' ? output.unread : []),
    ...(answer.decision === 'block' && !effects.block ? [`"decision" blocks nothing on ${event}`] : []),
    ...(answer.continue === false && !effects.stops ? [`"continue" stops nothing on ${event}`] : []),
  ];
}

/** Context and a message travel beside any decision. */
function withSideEffects(it: Case, judgement: Judgement): Judgement {
  const { systemMessage, hookSpecificOutput } = it.answer;
  const context = hookSpecificOutput?.additionalContext;
  const { length } = context ?? (judgement.outcome === 'context' ? (judgement.toModel ?? '') : '');
  const overflow = `The context has ${length} characters. Past ${MAX_CONTEXT}, the model gets only the first 2 KB and the path of a file with the rest.`;
  const unread = unreadIn(it).filter((why) => !judgement.verdict.includes(why));
  return {
    ...judgement,
    toModel: joined(judgement.toModel, context),
    toUser: joined(judgement.toUser, systemMessage),
    updatedInput: hookSpecificOutput?.updatedInput ?? hookSpecificOutput?.decision?.updatedInput,
    warnings: [
      ...judgement.warnings,
      ...(length > MAX_CONTEXT ? [overflow] : []),
      ...unread.map((why) => `Part of the answer is lost: ${why}.`),
    ],
  };
}
