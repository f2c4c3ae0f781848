import { clip } from '../../base/text';
import type { Task } from '../task';

const MAX_TITLE = 120;

export function named({ id, title }: Task): string {
  return `${id} "${clip(title, MAX_TITLE)}"`;
}

/** The first few, and how many are left. */
export function firstOf<T>(all: readonly T[], most: number, inWords: (item: T) => string): string[] {
  return [
    ...all.slice(0, most).map(inWords),
    ...(all.length > most ? [`and ${all.length - most} more`] : []),
  ];
}
