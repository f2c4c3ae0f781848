import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Questions } from '../../../sessions/activity/messages';
import { askEditor } from '../editor';

/** Content from the transcript, unset until it has come. It is asked for again when `version` changes. */
export function useAnswer<Topic extends keyof Questions>(
  topic: Topic,
  about: Parameters<Questions[Topic]>[0],
  version?: unknown,
): ReturnType<Questions[Topic]> | undefined {
  const question = JSON.stringify(about);
  const [last, setLast] = useState<{ question: string; answer?: ReturnType<Questions[Topic]> }>();
  useEffect(() => {
    void askEditor(topic, about).then((answer) => setLast({ question, answer }));
  }, [question, version]);
  return last?.question === question ? last.answer : undefined;
}

/** The first words of each turn's prompt, by the turn's id. They are read as the turns come into view. */
export function useHeadings(turns: readonly string[], version: unknown): ReadonlyMap<string, string> {
  const headings = useMemo(() => new Map<string, string>(), []);
  const [, setKnown] = useState(0);
  // A prompt may be recorded after its turn, so an empty one is asked for again when `version` changes.
  const missing = turns.filter((turn) => !headings.get(turn));
  useEffect(() => {
    if (missing.length === 0) return;
    void askEditor('headings', missing).then((texts) => {
      missing.forEach((turn, index) => texts?.[index] && headings.set(turn, texts[index]));
      setKnown(headings.size);
    });
  }, [turns.join(), version]);
  return headings;
}
