import type { Digest } from './hooks/use-model';
import type { View } from './hooks/use-view';

export type PaneName = 'Summary' | 'Details';

/** What each part of a session's page is given. */
export interface PartProps {
  readonly view: View;
  readonly digest: Digest;
}

export interface PaneProps extends PartProps {
  readonly pane?: PaneName;
  readonly setPane: (pane: PaneName | undefined) => void;
}
