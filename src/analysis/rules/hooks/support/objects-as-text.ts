// Fields that a script takes for a string, where the host sends an object.
import type { Site } from '../../../../formats/script/summary';
import { mentions, type HookScript, type ScriptFault } from './script-rule';
import { eventFactsOf } from './table';

const ASKS_FOR_TYPE =
  /\btypeof\b.*['"](string|object)|\b(isinstance|hasattr|type)\(|(?<![.\w])type\)? *[=!]=|\| *(type|strings|objects|tojson|tostring)\b/;
/** What follows an attempt to parse, where the script then takes the field as it is. */
const FALLS_BACK =
  /^fromjson(\?\)? *\/\/|\)? catch) *[.$]|^(.*\n){0,2}.*\b(except|catch)\b([^=]{0,60}= *[a-z]|.*\s+pass\b)/;
const MAX_FOLLOWING = 300;

export function* objectsAsText(script: HookScript, tools?: readonly string[]): Generator<ScriptFault> {
  const { file, hook, event, summary, assumed } = script;
  const { payloads } = file.host.hookFacts;
  const callField = eventFactsOf(file, hook)?.callFields?.input ?? 'tool_input';
  const isObject = (field: string): boolean =>
    field === callField
      ? (tools?.some((tool) => payloads?.tools[tool]?.input.length) ?? true)
      : field === 'tool_response' && !!tools?.every((tool) => Array.isArray(payloads?.tools[tool]?.response));
  const following = ({ script: source, code }: Site): string =>
    (source?.text ?? hook.line?.text ?? '').slice(code.span.start, code.span.start + MAX_FOLLOWING);
  for (const { path, at } of assumed ? [] : summary.textUses) {
    const field = path.join('.');
    if (!payloads?.events[event]?.includes(field) || !isObject(field)) continue;
    if (FALLS_BACK.test(following(at)) || mentions(script, ASKS_FOR_TYPE)) continue;
    const message = `${field} is an object in ${file.host.title}, so this fails: it needs a string. Read the object's fields as they are.`;
    yield { at, message, mayServeOthers: true, topic: `${field} as text` };
  }
}
