import * as z from 'zod/mini';
import { jsonValue } from '../base/json';

const loggedCall = z.object({
  id: z.string(),
  tool: z.string(),
  files: z.array(z.string()),
  summary: z.string(),
  outcome: z.optional(z.enum(['ok', 'failed', 'unfinished'])),
  durationMs: z.optional(z.number().check(z.nonnegative())),
  exitCode: z.optional(z.number()),
});

const logEntry = z.object({
  schemaVersion: z.literal(1),
  provider: z.string(),
  event: z.string(),
  providerRef: z.string(),
  projectPath: z.string(),
  receivedAt: z.iso.datetime(),
  payload: z.object({
    calls: z.array(loggedCall),
    agent: z.optional(z.object({ id: z.string(), type: z.string() })),
    task: z.optional(z.object({ id: z.string(), title: z.string() })),
    turn: z.optional(z.string()),
    cause: z.optional(z.string()),
    hostProcess: z.optional(z.object({ pid: z.int().check(z.positive()), space: z.string() })),
  }),
});

export type LoggedCall = z.infer<typeof loggedCall>;

/** One line of a log: an envelope whose payload is cut down to metadata. */
export type LogEntry = z.infer<typeof logEntry>;

/** Nothing for a line that is torn, or is not Tackle's. */
export function parseEntry(line: string): LogEntry | undefined {
  return logEntry.safeParse(jsonValue(line.trim())).data;
}
