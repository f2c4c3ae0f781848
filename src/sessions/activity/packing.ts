// Calls on their way to the page, which may be at the far end of a network. As JSON they take six times the room.
import type { Call, StepStatus } from './step';

type Value = string | number | null;

export interface PackedCalls {
  /** For each call its key, start and duration. */
  readonly numbers: Float64Array;
  /** For each call its other fields, as places in `values`. */
  readonly fields: Uint32Array;
  readonly values: readonly Value[];
}

const NUMBERS = 3;
const FIELDS = 10;
/** No path holds this. */
const SEPARATOR = '\0';

export function pack(calls: readonly Call[]): PackedCalls {
  const numbers = new Float64Array(calls.length * NUMBERS);
  const fields = new Uint32Array(calls.length * FIELDS);
  const places = new Map<Value, number>();
  let next = 0;
  const put = (value: Value): void => {
    let place = places.get(value);
    if (place === undefined) places.set(value, (place = places.size));
    fields[next++] = place;
  };
  calls.forEach(
    (
      { key, startMs, durationMs, tool, status, files, summary, exitCode, agent, agentId, task, turn },
      index,
    ) => {
      numbers.set([key, startMs, durationMs ?? -1], index * NUMBERS);
      const paths = files.length > 0 ? files.join(SEPARATOR) : null;
      [
        tool,
        status,
        paths,
        summary,
        exitCode,
        agent,
        agentId,
        turn,
        task?.id ?? null,
        task?.title ?? null,
      ].forEach(put);
    },
  );
  return { numbers, fields, values: [...places.keys()] };
}

export function unpack({ numbers, fields, values }: PackedCalls): Call[] {
  let next = 0;
  const take = (): Value => values[fields[next++] ?? 0] ?? null;
  const text = (): string | null => take() as string | null;
  return Array.from({ length: numbers.length / NUMBERS }, (_, index) => {
    const durationMs = numbers[index * NUMBERS + 2] ?? -1;
    return {
      key: numbers[index * NUMBERS] ?? 0,
      startMs: numbers[index * NUMBERS + 1] ?? 0,
      durationMs: durationMs < 0 ? null : durationMs,
      tool: text() ?? '',
      status: take() as StepStatus,
      files: text()?.split(SEPARATOR) ?? [],
      summary: text() ?? '',
      exitCode: take() as number | null,
      agent: text(),
      agentId: text(),
      turn: text(),
      task: taskOf(text(), text()),
    };
  });
}

function taskOf(id: string | null, title: string | null): Call['task'] {
  return id === null ? null : { id, title: title ?? '' };
}
