// The host reads stdout, or else stderr. If that is JSON, the exit code does not count.
import { jsonValue } from '../../../formats/json';
import { asFields, asText, isFields, type Fields } from '../../../platform/unknown';
import { adviceOnFailure, hidesJson, joined, ONLY_JSON_ADVICE, wordingFor } from '../../judgement';
import { HOST_TITLES } from '../../registry';
import type { Judgement, Reply } from '../../simulator';
import answers from '../generated/answers.json';
import { hookFacts } from '../hook-facts';

const { will, ignore, goesOnWith, noObjection, addsContext, showsMessage } = wordingFor(HOST_TITLES.gemini);
const CHANGES = [
  'tool_input',
  'llm_request',
  'llm_response',
  'toolConfig',
  'tailToolCallRequest',
  'clearContext',
];

/** What a block does, after "will", and who is told the reason. */
const BLOCKS = new Map(
  Object.entries({
    BeforeTool: { does: 'block the call', tells: 'toModel' },
    AfterTool: {
      does: 'give the model the reason in place of the result, though the call has already run',
      tells: 'toModel',
    },
    BeforeAgent: { does: 'block the prompt', tells: 'toUser' },
    AfterAgent: { does: 'keep the agent working for another turn', tells: 'toModel' },
    BeforeModel: { does: 'block the request to the model', tells: 'toUser' },
    AfterModel: { does: "discard the model's answer", tells: 'toUser' },
  }),
);

export function judge(
  event: string,
  _handler: Fields,
  { terminationReason, exitCode, stdout, stderr }: Reply,
): Judgement {
  if (terminationReason) return ignore(terminationReason);
  const text = stdout.trim() || stderr.trim();
  const json = jsonValue(text);
  const exited = `the hook exited with ${String(exitCode)}`;
  if (text !== '' && json === undefined) return plainText(event, text, exitCode);
  const judgement = answered(event, isFields(json) ? json : {});
  return judgement.outcome === 'proceed' && exitCode !== 0
    ? ignore(`${exited} and gave no reason`, 'To block, print the reason as plain text and exit with 2.')
    : judgement;
}

function plainText(event: string, text: string, exitCode: number | null): Judgement {
  if (exitCode === 1)
    return {
      ...ignore(
        'the hook exited with 1, which counts as a failure',
        adviceOnFailure(text, 'To block, exit with 2.'),
      ),
      toUser: text,
    };
  if (exitCode !== 0) return block(event, `the hook exited with ${String(exitCode)} and printed text`, text);
  return will('message', 'show the output to the user', 'plain text never reaches the model', {
    toUser: text,
    warnings: hidesJson(text) ? [ONLY_JSON_ADVICE] : [],
  });
}

function answered(event: string, answer: Fields): Judgement {
  const inner = asFields(answer.hookSpecificOutput);
  const [written, message] = [asText(inner.additionalContext), asText(answer.systemMessage)];
  const context = answers.takeContext.includes(event) ? written : undefined;
  const changes = CHANGES.filter((key) => key in inner);
  const unread = [
    ...(written && !context ? [`"additionalContext" reaches no one on ${event}`] : []),
    ...((inner.permissionDecision ?? answer.permissionDecision) && !answer.decision
      ? ['"permissionDecision" means nothing to it']
      : []),
    ...(answer.additionalContext ? ['"additionalContext" belongs inside "hookSpecificOutput"'] : []),
  ];
  const judgement =
    decided(event, answer) ??
    (context ? addsContext : undefined) ??
    (changes[0] ? goesOnWith(changes[0]) : undefined) ??
    (message ? showsMessage : undefined) ??
    (unread.length > 0 ? ignore(unread.join(', and ')) : noObjection);
  const lost = unread.filter((why) => !judgement.verdict.includes(why));
  const advice = inner.permissionDecision === 'deny' && !answer.decision ? [hookFacts.blockAdvice] : [];
  return {
    ...judgement,
    toModel: joined(judgement.toModel, context),
    toUser: joined(judgement.toUser, message),
    updatedInput: isFields(inner.tool_input) ? inner.tool_input : undefined,
    warnings: [...judgement.warnings, ...lost.map((why) => `Part of the answer is lost: ${why}.`), ...advice],
  };
}

function decided(
  event: string,
  { decision, reason, stopReason, continue: goesOn }: Fields,
): Judgement | undefined {
  if (goesOn === false && BLOCKS.has(event))
    return will('stop', 'end the turn', '"continue" is false', {
      toUser: asText(stopReason) ?? asText(reason),
    });
  if (decision === 'block' || decision === 'deny')
    return block(event, `"decision" is "${decision}"`, asText(reason));
  return decision === 'ask' && event === 'BeforeTool'
    ? will('ask', 'ask the user', '"decision" is "ask"')
    : undefined;
}

function block(event: string, why: string, reason: string | undefined): Judgement {
  const effect = BLOCKS.get(event);
  return effect
    ? will('block', effect.does, why, { [effect.tells]: reason })
    : ignore(`${why}, which blocks nothing on ${event}`);
}
