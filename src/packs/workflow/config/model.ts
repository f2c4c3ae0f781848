import type { Fault } from '../../../formats/yaml-reader';
import type { HookName, Mode } from '../catalogue';

/** The keys at each level of the configuration, with what they mean. */
export const KEYS = {
  top: {
    mode: 'How much the workflow does by itself.',
    hooks: "Switches workflow hooks on or off, and sets each one's actions.",
    actions: 'Your own actions, and settings for the built-in ones.',
  },
  hook: {
    enabled: 'With false, this hook does not fire.',
    actions: 'The actions to run, in order. They replace the default list.',
  },
  action: {
    run: 'A shell command, run in the project. It gets the task in TASK_ID, TASK_TITLE and other variables.',
    timeout: 'Seconds until the command, and every process that it started, is killed.',
    critical: 'With true, a failure stops the chain and pauses for a human.',
    thresholds: 'For audit-gate: how many findings may pass.',
  },
  thresholds: {
    secrets: 'How many secrets may pass, new or old. By default, none.',
    high: 'How many new findings of high severity may pass. By default, none.',
    medium: 'How many new findings of medium severity may pass. By default, any number.',
    low: 'How many new findings of low severity may pass. By default, any number.',
  },
} as const;

export type Thresholds = Partial<Record<keyof typeof KEYS.thresholds, number>>;

export interface HookConfig {
  readonly enabled?: boolean;
  readonly actions?: readonly string[];
}

export interface ActionConfig {
  readonly run?: string;
  readonly timeout?: number;
  readonly critical?: boolean;
  readonly thresholds?: Thresholds;
}

export interface ConfigFault extends Fault {
  /** Set where the file as a whole cannot be read, which is no matter of the workflow alone. */
  readonly isUnread?: boolean;
}

/** The workflow's part of the configuration, as far as it could be read. */
export interface Config {
  readonly mode?: Mode;
  readonly hooks: ReadonlyMap<HookName, HookConfig>;
  readonly actions: ReadonlyMap<string, ActionConfig>;
  readonly faults: readonly ConfigFault[];
}
