// Symbols as rows of text. As objects they would be most of the index, and of the time that it takes to load.
import type { SymbolKind } from '../../../formats/code/language';
import type { CodeSymbol } from '../../../formats/code/symbols';

export function packSymbols(symbols: readonly CodeSymbol[]): string {
  return symbols
    .map(
      ({ name, kind, owner = '', line, firstLine, lastLine, isPublic, isLocal, isDocumented, signature }) => {
        const flags = `${isPublic ? 'p' : ''}${isLocal ? 'l' : ''}${isDocumented ? 'd' : ''}`;
        return [name, kind, owner, line, firstLine, lastLine, flags, signature].join('\t');
      },
    )
    .join('\n');
}

export function unpackSymbols(rows: string): CodeSymbol[] {
  return (rows ? rows.split('\n') : []).map((row) => {
    const [name = '', kind, owner, line, firstLine, lastLine, flags = '', signature = ''] = row.split('\t');
    return {
      name,
      kind: kind as SymbolKind,
      owner: owner || undefined,
      line: Number(line),
      firstLine: Number(firstLine),
      lastLine: Number(lastLine),
      isPublic: flags.includes('p'),
      isLocal: flags.includes('l'),
      isDocumented: flags.includes('d'),
      signature,
    };
  });
}
