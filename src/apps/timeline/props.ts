import type { Digest } from './hooks/use-model';
import type { View } from './hooks/use-view';
import type { Group } from './rows';

export const PANE_NAMES = ['Summary', 'Details', 'Changes'] as const;

export interface OpenPane {
  readonly name: (typeof PANE_NAMES)[number];
  /** Whose changes are listed, if not the whole session's. */
  readonly turn?: Pick<Group, 'id' | 'name'>;
}

/** What each part of a session's page is given. */
export interface PartProps {
  readonly view: View;
  readonly digest: Digest;
}

export interface PaneProps extends PartProps {
  readonly pane?: OpenPane;
  readonly setPane: (pane: OpenPane | undefined) => void;
}
