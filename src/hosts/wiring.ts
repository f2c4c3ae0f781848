import type { Fields } from '../base/unknown';
import type { HostEventName } from './envelope';

/** How a hook script is attached to an event. A background hook never holds the agent up. */
export interface Trigger {
  readonly event: HostEventName;
  readonly background?: boolean;
}

/** Where Tackle's components go. Paths are relative to the project. */
export interface Wiring {
  /** Tackle writes to the first, which the project shares. Users may move its entries to the others. */
  readonly settingsFiles: readonly [string, ...string[]];
  readonly skillsFolder: string;
  handler(script: string, trigger: Trigger): Fields;
  /** The settings entry that switches a skill off: `{ [table]: { [skill]: value } }`. */
  readonly skillSwitch: { readonly table: string; readonly off: string };
}
