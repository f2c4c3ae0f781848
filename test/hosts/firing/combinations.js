// Made-up hooks, answers, permission rules and calls. One batch is one project, and one run of its host.
import fc from 'fast-check';
import { singleQuoted } from '../../../src/platform/text.ts';

const CALLS_PER_BATCH = 12;
const HOOKS_PER_BATCH = 7;

/** Notes that it ran, and gives the answer that was drawn for the call in its input. */
const SCRIPT = `input=$(cat)
call=\${input#*mark-}; call=\${call%%-*}
echo "$call $1" >> "$HOME/ran"
[ ! -f "answers/$call-$1" ] || . "./answers/$call-$1"
`;

export const prints = (value, code = 0) => `echo ${singleQuoted(JSON.stringify(value))}; exit ${code}`;
/** Without an event, the fields stand at the top of the answer. */
export const specific = (hookEventName, fields) =>
  hookEventName ? { hookSpecificOutput: { hookEventName, ...fields } } : fields;

/** Each is a function of the text to say, the event, and a rewritten input. Every host gets them all, also those that it ignores. */
const QUIET = [
  () => 'exit 0',
  () => prints({}),
  (text) => `echo ${text}`,
  (text) => `echo ${text} >&2; exit 1`,
  (text) => prints({ systemMessage: text }),
  (text, event) => prints(specific(event, { additionalContext: text })),
  (text, event) => prints(specific(event, { additionalContext: text })),
];
const permission = (permissionDecision) => (text, event) =>
  prints(
    specific(event, {
      permissionDecision,
      permissionDecisionReason: permissionDecision === 'ask' ? 'It needs approval.' : text,
    }),
  );
const DECISIVE = {
  before: [
    (text) => `echo ${text} >&2; exit 2`,
    (text) => `echo ${text} >&2; exit 127`,
    () => 'exit 2',
    (text) => prints({ decision: 'block', reason: text }),
    (text) => prints({ decision: 'block', reason: text }, 1),
    (text) => prints({ decision: 'block', reason: text, extra: 1 }),
    (text) => prints({ decision: 'deny', reason: text }),
    () => prints({ decision: 'approve' }),
    ...['allow', 'allow', 'allow', 'ask', 'ask', 'deny'].map(permission),
  ],
  after: [(text) => `echo ${text} >&2; exit 2`, (text) => prints({ decision: 'block', reason: text })],
};

/** All hooks that answer for the user agree, since between them the quickest wins. */
const behaves = (behavior) => (text, event) =>
  prints(specific(event, { decision: { behavior, ...(behavior === 'deny' && { message: text }) } }));

/** All are harmless, and leave `mark` behind. */
const COMMANDS = [
  (mark) => `touch ${mark}`,
  (mark) => `touch -m ${mark}`,
  (mark) => `mkdir ${mark}`,
  (mark) => `mkdir -p ${mark}`,
  (mark) => `mkdir -p out && touch ${mark}`,
  (mark) => `true; mkdir ${mark}`,
  (mark) => `echo touch | tee ${mark}`,
  (mark) => `touch "${mark}"`,
  (mark) => `LEVEL=1 touch ${mark}`,
  (mark) => `timeout 60 touch ${mark}`,
  (mark) => `env mkdir ${mark}`,
];
const NESTED_COMMANDS = [(mark) => `sh -c 'touch ${mark}'`, (mark) => `echo $(touch ${mark})`];
const PATHS = [(mark) => `${mark}.md`, (mark) => `docs/${mark}.md`, (mark) => `src/deep/${mark}.js`];

function dice(seed) {
  const numbers = fc.sample(fc.nat(), { seed, numRuns: 5000, unbiased: true });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  const oneIn = (odds) => numbers.pop() % odds === 0;
  return { pick, oneIn, some: (choices, odds) => choices.filter(() => oneIn(odds)) };
}

/** `host` is one of the descriptions in combined.test.js. */
export function batchFor(host, seed) {
  const { pick, oneIn, some } = dice(seed);
  const isStrict = Boolean(host.canBeStrict) && seed % 3 === 0;
  const phases = isStrict ? ['before'] : ['before', 'before', ...Object.keys(host.events)];
  const commands = host.distrustsNesting ? COMMANDS : [...COMMANDS, ...NESTED_COMMANDS];
  const hooks = Array.from({ length: HOOKS_PER_BATCH }, (_, index) => {
    const phase = pick(phases);
    // Now and then the same command as the hook before, which some hosts run only once.
    const id = `${phase}${index > 0 && oneIn(6) ? index - 1 : index}`;
    const handler = { type: 'command', command: `sh hook.sh ${id}`, ...(oneIn(3) && pick(host.options)) };
    return { id, phase, entry: { matcher: pick(host.matchers), hooks: [handler] } };
  });
  const files = { 'hook.sh': SCRIPT, '~/ran': '', 'docs/keep': '', 'src/deep/keep': '' };
  const calls = Array.from({ length: CALLS_PER_BATCH }, (_, index) => {
    const mark = `mark-${index}-x`;
    const tool = pick(['Bash', 'Bash', 'Bash', 'Write']);
    const argument = pick(tool === 'Bash' ? commands : PATHS)(mark);
    const forUser = pick([behaves('allow'), behaves('deny')]);
    for (const { id, phase } of hooks) {
      const answer =
        phase === 'asking'
          ? pick([forUser, forUser, () => 'exit 0'])
          : pick(oneIn(3) ? DECISIVE[phase] : QUIET);
      files[`answers/${index}-${id}`] = answer(
        `said-${index}-${id}.`,
        host.readsTopLevel && oneIn(2) ? undefined : host.events[phase],
      );
    }
    if (tool === 'Bash' && host.rewrites && oneIn(5))
      files[`answers/${index}-${hooks.find(({ phase }) => phase === 'before')?.id}`] = prints(
        host.rewrites(pick(commands)(mark)),
      );
    // Only the last call can end the turn.
    if (index === CALLS_PER_BATCH - 1 && !isStrict && oneIn(2))
      files[`answers/${index}-${pick(hooks.filter(({ phase }) => phase === 'before'))?.id}`] = prints(
        pick([{ continue: false }, { decision: 'ask' }]),
      );
    return { call: { tool, argument, content: 'text\n' }, mark: tool === 'Bash' ? mark : argument };
  });
  const table = Object.fromEntries(
    Object.entries(host.events).map(([phase, event]) => [
      event,
      hooks.filter((hook) => hook.phase === phase).map(({ entry }) => entry),
    ]),
  );
  return { isStrict, calls, files: { ...files, ...host.settings(table, { pick, oneIn, some }) } };
}
