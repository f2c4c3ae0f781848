import valid from 'semver/functions/valid.js';

const STAMP = /(@tackle-version[ \t]+)(\d+\.\d+\.\d+)/;

/** The release in which a template last changed. */
export function stampOf(text: string): string | undefined {
  return valid(STAMP.exec(text)?.[2]) ?? undefined;
}

export function withStamp(text: string, version: string): string {
  return text.replace(STAMP, (_, label: string) => label + version);
}
