const SOURCE_ENDING = /\.(?:d\.ts|[cm]?[jt]sx?|pyi?|rb|php|rs|java|cs)$/i;

export function withoutEnding(path: string): string {
  return path.replace(SOURCE_ENDING, '');
}

/** `a/b/c`, `b/c`, `c`. */
export function endsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
}

/** `a/b/c`, `a/b`, `a`. */
export function startsOf(path: string): string[] {
  return path.split('/').map((_, index, parts) => parts.slice(0, parts.length - index).join('/'));
}
