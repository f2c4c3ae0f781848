import { unifiedDiff } from '../../formats/diff';

/** From the project's file to the shipped one. */
export function diffToShipped(
  path: string,
  text: string,
  shipped: { text: string; version: string },
): string {
  return unifiedDiff(
    { label: `${path} (yours)`, text },
    { label: `${path} (shipped, ${shipped.version})`, text: shipped.text },
  );
}
