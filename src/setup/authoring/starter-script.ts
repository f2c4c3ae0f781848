import type { ScriptLanguage } from '../../hosts/authoring';
import type { EventFacts } from '../../hosts/hook-facts';
import type { Host } from '../../hosts/host';

interface Starter {
  readonly comment: string;
  readonly readEvent: string;
  stopIfSet(flag: string): string;
  readonly block: string;
  readonly print: string;
  readonly tellUser: string;
}

const STARTERS: Record<ScriptLanguage, Starter> = {
  node: {
    comment: '//',
    readEvent: `const event = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));`,
    stopIfSet: (flag) => `if (event.${flag}) process.exit(0);`,
    block: `console.error('The reason.'); process.exit(2);`,
    print: `console.log('Some text.');`,
    tellUser: `console.log(JSON.stringify({ systemMessage: 'A note.' }));`,
  },
  sh: {
    comment: '#',
    readEvent: 'event=$(cat)',
    stopIfSet: (flag) => `if printf %s "$event" | grep -q '"${flag}": *true'; then exit 0; fi`,
    block: `echo 'The reason.' >&2; exit 2`,
    print: `echo 'Some text.'`,
    tellUser: `echo '{"systemMessage": "A note."}'`,
  },
  python: {
    comment: '#',
    readEvent: 'import json\nimport sys\n\nevent = json.load(sys.stdin.buffer)',
    stopIfSet: (flag) => `if event.get("${flag}"):\n    sys.exit(0)`,
    block: 'print("The reason.", file=sys.stderr); sys.exit(2)',
    print: 'print("Some text.")',
    tellUser: 'print(json.dumps({"systemMessage": "A note."}))',
  },
};

/** A script that reads the event and changes nothing that the host would do. */
export function starterScript(
  { hookFacts, authoring }: Host,
  name: string,
  language: ScriptLanguage,
): string {
  const starter = STARTERS[language];
  const event = hookFacts.events.get(name);
  const comment = (...lines: string[]): string =>
    lines.map((line) => `${starter.comment} ${line}`).join('\n');
  const paragraphs = [
    `${comment(`${name}: ${event?.description ?? 'A hook.'}`)}\n${starter.readEvent}`,
    event?.repeatFlag &&
      `${comment('Set once a hook has made the agent go on. Without this test it might never stop.')}\n${starter.stopIfSet(event.repeatFlag)}`,
    event?.takesOver
      ? authoring?.takeoverCode?.[language]
      : comment(...(authoring?.answerAdvice?.get(name) ?? advice(event, starter))),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function advice(event: EventFacts | undefined, { block, print, tellUser }: Starter): string[] {
  const lines = [
    ...(event?.blocks ? ['To block, give a reason and exit with 2:', `  ${block}`] : []),
    ...(event?.readsOutput ? ['To pass text on, print it:', `  ${print}`] : []),
  ];
  return lines.length > 0 ? lines : ['To show the user a note:', `  ${tellUser}`];
}
