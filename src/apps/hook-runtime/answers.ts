import type { Envelope } from '../../hosts/envelope';
import { attempt } from '../../platform/errors';
import { projectRelative } from '../../platform/paths';
import { writeStateFile } from '../../platform/state-folder';
import { isFields, type Fields } from '../../platform/unknown';
import { sessionOf, SessionStore } from '../../sessions/store';

/** Hosts pass on 10,000 characters of a hook's answer. */
export const MAX_ANSWER = 9800;

/** Makes one answer of several: texts follow each other, and objects are joined key by key. */
export function joinAnswers(answers: readonly Fields[], event: Envelope | undefined): Fields {
  const keys = new Set(answers.flatMap((answer) => Object.keys(answer)));
  const joined = [...keys].map((key): [string, unknown] => {
    const values = [...new Set(answers.flatMap((answer) => (key in answer ? [answer[key]] : [])))];
    if (values.every(isFields)) return [key, joinAnswers(values, event)];
    const isText = values.length > 1 && values.every((value) => typeof value === 'string');
    return [key, isText ? fitted(values.join('\n\n'), event) : values[0]];
  });
  return Object.fromEntries(joined);
}

/** What the host would cut off goes into a file, which the text names. */
function fitted(text: string, event: Envelope | undefined): string {
  if (text.length <= MAX_ANSWER || !event) return text;
  const path = new SessionStore('overflow').pathOf(sessionOf(event));
  const pointer = `\n\nThis message goes on in ${projectRelative(event.projectPath, path)}. Read that file first.`;
  const room = MAX_ANSWER - pointer.length;
  const end = Math.max(text.lastIndexOf('\n', room), room - 500);
  return (
    attempt(() => {
      writeStateFile(event.projectPath, path, text.slice(end).trimStart());
      return text.slice(0, end) + pointer;
    }) ?? text
  );
}
