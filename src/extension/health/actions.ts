import type { Row } from '../../health/model';

/** Which rows each command is for. The tree's menus and the palette's lists both follow this. */
export const ROW_ACTIONS = {
  update: ({ component }) => component?.canUpdate === true,
  compare: ({ component }) => component?.hasFile === true,
  reset: ({ component }) => component?.isEdited === true,
  enable: ({ component, state }) => component !== undefined && state === 'disabled',
  disable: ({ component, state, kind }) =>
    component !== undefined && kind !== 'script' && state !== 'disabled',
  openScript: ({ kind, path, location, component }) =>
    kind === 'hook' && path !== location.file && component?.hasFile !== false,
} satisfies Record<string, (row: Row) => boolean>;

export type RowAction = keyof typeof ROW_ACTIONS;

export function actionsFor(row: Row): string[] {
  return Object.entries(ROW_ACTIONS)
    .filter(([, applies]) => applies(row))
    .map(([action]) => action);
}
