// Calls on their way to the page, which may be at the far end of a network. As JSON they take six times the room.
import type { Call, StepStatus } from './step';

type Value = string | number | null;

export interface PackedCalls {
  /** For each call its key, start, duration and signature. */
  readonly numbers: Float64Array;
  /** For each call its other fields, as places in `values`. */
  readonly fields: Uint32Array;
  readonly values: readonly Value[];
}

const NUMBERS = 4;
const FIELDS = 11;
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
  calls.forEach((call, index) => {
    numbers[index * NUMBERS] = call.key;
    numbers[index * NUMBERS + 1] = call.startMs;
    numbers[index * NUMBERS + 2] = call.durationMs ?? -1;
    numbers[index * NUMBERS + 3] = call.signature ?? -1;
    const { files, task, hooks, unaccounted, waitingMs, written } = call;
    const hasDetail = hooks ?? unaccounted ?? waitingMs ?? written;
    put(call.tool);
    put(call.status);
    put(files.length > 0 ? files.join(SEPARATOR) : null);
    put(call.summary);
    put(call.exitCode);
    put(call.agent);
    put(call.agentId);
    put(call.turn);
    put(task?.id ?? null);
    put(task?.title ?? null);
    put(hasDetail ? JSON.stringify({ hooks, unaccounted, waitingMs, written }) : null);
  });
  return { numbers, fields, values: [...places.keys()] };
}

export function unpack({ numbers, fields, values }: PackedCalls): Call[] {
  let next = 0;
  const take = (): Value => values[fields[next++] ?? 0] ?? null;
  const text = (): string | null => take() as string | null;
  return Array.from({ length: numbers.length / NUMBERS }, (_, index) => {
    const durationMs = numbers[index * NUMBERS + 2] ?? -1;
    const signature = numbers[index * NUMBERS + 3] ?? -1;
    const call = {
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
    const detail = text();
    if (signature >= 0) Object.assign(call, { signature });
    return detail ? Object.assign(call, JSON.parse(detail) as Partial<Call>) : call;
  });
}

function taskOf(id: string | null, title: string | null): Call['task'] {
  return id === null ? null : { id, title: title ?? '' };
}
