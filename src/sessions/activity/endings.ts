import type { HostProcess } from '../host-process';
import type { LogEntry } from './entry';

const MAIN_THREAD = '';
const SURVIVED_BY_SUBAGENTS = ['compact', 'clear'];
export const ENDS_TURN = ['Stop', 'StopFailure', 'Interrupt', 'SessionEnd'];
const MOVES_ON = [...ENDS_TURN, 'SubagentStop', 'UserPromptSubmit'];

/** When, and in which thread, turn and process, a call was made. */
export interface CallOrigin extends Pick<LogEntry['payload'], 'agent' | 'turn' | 'hostProcess'> {
  readonly time: number;
}

/** Knows which turns, subagents and processes are over, and so which calls will never be heard of again. */
export class Endings {
  private readonly threadStoppedAt = new Map<string, number>();
  /** By a host's pid and a thread, when that process last showed that the thread had moved on. */
  private readonly movedOnAt = new Map<string, number>();
  private sessionEndedAt = -Infinity;
  private interruptedAt = -Infinity;
  private latestStart: Pick<CallOrigin, 'time' | 'turn'> & { pid?: number } = { time: -Infinity };

  constructor(private readonly isGone: (host: HostProcess) => boolean) {}

  add({ event, payload: { agent, turn, hostProcess, cause = '' } }: LogEntry, time: number): void {
    if (hostProcess && MOVES_ON.includes(event)) {
      const key = threadIn(hostProcess, agent);
      this.movedOnAt.set(key, Math.max(this.movedOnAt.get(key) ?? time, time));
    }
    if (event === 'PreToolUse' && !agent && time > this.latestStart.time)
      this.latestStart = { time, turn, pid: hostProcess?.pid };
    if (event === 'Interrupt') this.interruptedAt = Math.max(this.interruptedAt, time);
    if (event === 'SubagentStop' || ENDS_TURN.includes(event)) {
      const thread = agent?.id ?? MAIN_THREAD;
      this.threadStoppedAt.set(thread, Math.max(this.threadStoppedAt.get(thread) ?? time, time));
    }
    if (event.startsWith('Session') && !SURVIVED_BY_SUBAGENTS.includes(cause)) {
      this.sessionEndedAt = Math.max(this.sessionEndedAt, time);
    }
  }

  /** Whether the host's process is gone, and was still in that turn when it went. */
  wasKilled({ time, agent, turn, hostProcess }: CallOrigin): boolean {
    if (!hostProcess) return false;
    const movedOnAt = this.movedOnAt.get(threadIn(hostProcess, agent)) ?? -Infinity;
    const hasNextTurn = !agent && hostProcess.pid === this.latestStart.pid && turn !== this.latestStart.turn;
    return time > movedOnAt && !hasNextTurn && this.isGone(hostProcess);
  }

  /** `isAwaited` says whether the main thread waits for a subagent in that turn. */
  isOver({ time, agent, turn, hostProcess }: CallOrigin, isAwaited: (turn?: string) => boolean): boolean {
    const stoppedAt = this.threadStoppedAt.get(agent?.id ?? MAIN_THREAD) ?? -Infinity;
    if (time <= Math.max(this.sessionEndedAt, stoppedAt)) return true;
    if (hostProcess && this.isGone(hostProcess)) return true;
    if (!agent) return time <= this.latestStart.time && turn !== this.latestStart.turn;
    // Esc stops a subagent that the main thread waits for, and spares one in the background.
    return time <= this.interruptedAt && isAwaited(turn);
  }
}

function threadIn({ pid }: HostProcess, agent: CallOrigin['agent']): string {
  return `${pid} ${agent?.id ?? MAIN_THREAD}`;
}
