import { bodyOf } from '../../tasks/read';
import { NO_TASK, routine, skipped, type Action } from '../action';
import { quoted } from '../command';

const DOUBTS = [
  /un(?:sure|certain(?:ty)?|clear|explained)|unknowns?(?! (?:key|id|field|option|user|error|type|value))/,
  /(?:not|\w+n't) (?:\w+ )?(?:sure|certain|clear|convinced|confident|know|understand)|no idea/,
  /(?:needs?|requires?|worth|should|must) (?:\w+ ){0,2}(?:investigat\w+|research|explor\w+|look(?:ing)? into|figure out)/,
  /open questions?|tbd|maybe|perhaps|might|for some reason|wonder(?:ing)?/,
];
const DOUBT = new RegExp(String.raw`\b(?:${DOUBTS.map(({ source }) => source).join('|')})\b`, 'gi');
/** As in "no open questions" and "no longer unclear". */
const DENIAL = /\b(?:no|nothing|without|was|were|resolved|answered)\b(?: \w+){0,2} $/i;

export const detectSpike: Action = ({ project, environment, task, event }) => {
  if (!task) return NO_TASK;
  if (task.type === 'spike' || task.type === 'research') return skipped(`It is a ${task.type} task already.`);
  const written = /^#+ +notes\b.*([^]*?)(?=^#+ |(?![^]))/im.exec(bodyOf(project, task))?.[1] ?? '';
  const notes = `${event.notes ?? ''}\n${written}`.replaceAll('’', "'");
  const doubt = Array.from(notes.matchAll(DOUBT)).find(
    ({ index }) => !DENIAL.test(notes.slice(Math.max(0, index - 40), index)),
  );
  if (!doubt) return routine('The notes show no uncertainty.');
  const command = `tackle task add ${quoted([`Investigate: ${task.title.slice(0, 150)}`], environment)} --type spike`;
  return {
    status: 'warning',
    message: `The notes sound uncertain ("${doubt[0]}"). A spike could answer it: \`${command}\``,
  };
};
