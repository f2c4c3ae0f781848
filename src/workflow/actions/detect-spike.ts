import { oneLine } from '../../base/text';
import { bodyOf } from '../../tasks/read';
import { NO_TASK, routine, skipped, type Action } from '../action';
import { quoted } from '../command';

const DOUBT = new RegExp(
  [
    String.raw`un(?:sure|certain(?:ty)?|clear|explained)|unknowns?(?! (?:key|id|field|option|user|error|type|value))`,
    String.raw`(?:not|n't) (?:\w+ )?(?:sure|certain|clear|convinced|confident)|(?:do not|don't) (?:\w+ )?(?:know|understand)|no idea`,
    String.raw`(?:needs?|requires?|worth|should|must|to) (?:\w+ ){0,2}(?:investigat\w+|research\w*|explor\w+|look(?:ing)? into|figure out)`,
    String.raw`open questions?|tbd|maybe|perhaps|might|for some reason|wonder(?:ing)?`,
  ]
    .join('|')
    .replace(/.+/, String.raw`(?:\b|(?=n't))(?:$&)\b`),
  'gi',
);
/** As in "no open questions" and "no longer unclear". */
const DENIAL = /\b(?:no|nothing|without|was|were|resolved|answered)\b(?: \w+){0,2} $/i;

export const detectSpike: Action = ({ project, task, event }) => {
  if (!task) return NO_TASK;
  if (task.type === 'spike' || task.type === 'research') return skipped(`It is a ${task.type} task already.`);
  const written = /^#+ +notes\b.*([^]*?)(?=^#+ |(?![^]))/im.exec(bodyOf(project, task))?.[1] ?? '';
  const notes = `${event.notes ?? ''}\n${written}`.replaceAll('’', "'");
  const doubt = Array.from(notes.matchAll(DOUBT)).find(
    ({ index }) => !DENIAL.test(notes.slice(Math.max(0, index - 40), index)),
  );
  if (!doubt) return routine('The notes show no uncertainty.');
  const words = oneLine(doubt[0].replace(/^n't/, 'not'));
  const command = `tackle task add ${quoted(`Investigate: ${task.title.slice(0, 150)}`)} --type spike`;
  return {
    status: 'warning',
    message: `The notes sound uncertain ("${words}"). A spike could settle it: ${command}`,
  };
};
