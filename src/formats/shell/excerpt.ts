import type { Edit, Span } from '../../platform/text';

/** How places in a string map to the file that holds it in some quoted form. */
interface Origin {
  spanOf(span: Span): Span;
  editOf(edit: Edit): Edit | undefined;
}

/** A stretch of a string that knows where it stands in its file, whatever escapes lie between. */
export class Excerpt {
  constructor(
    readonly text: string,
    private readonly origin: Origin = { spanOf: (span) => span, editOf: (edit) => edit },
    private readonly offset = 0,
  ) {}

  /** The string `value`, which `scalar` spells in the JSON, YAML or TOML of `file`. */
  static ofScalar(file: string, scalar: Span, value: string): Excerpt {
    return new Excerpt(value, scalarOrigin(file, scalar, value));
  }

  get span(): Span {
    return this.origin.spanOf(this.range);
  }

  slice(start: number, end: number): Excerpt {
    return new Excerpt(this.text.slice(start, end), this.origin, this.offset + start);
  }

  /** The last place where `part` stands in this. */
  find(part: string): Excerpt | undefined {
    const start = this.text.lastIndexOf(part);
    return start < 0 ? undefined : this.slice(start, start + part.length);
  }

  /** The edit of the file that puts `text` here, if one can be made. */
  replaceWith(text: string): Edit | undefined {
    return this.origin.editOf({ ...this.range, text });
  }

  /** What a shell makes of this word once it has taken the quotes off. */
  unquoted(value: string): Excerpt {
    const quote = this.text.charAt(0);
    if (this.text !== quote + value + quote)
      return new Excerpt(value, { spanOf: () => this.span, editOf: () => undefined });
    const inside = ({ start, end }: Span): Excerpt => this.slice(start + 1, end + 1);
    return new Excerpt(value, {
      spanOf: (span) => inside(span).span,
      editOf: (edit) => (edit.text.includes(quote) ? undefined : inside(edit).replaceWith(edit.text)),
    });
  }

  private get range(): Span {
    return { start: this.offset, end: this.offset + this.text.length };
  }
}

interface Style {
  /** Matches the opening quote, or the header of a block. */
  readonly opening: RegExp;
  /** Matches what spells one character. */
  readonly unit: RegExp;
  /** Nothing, where this style cannot spell the text. */
  escape(text: string): string | undefined;
}

const DOUBLE_QUOTED: Style = {
  opening: /^"/,
  unit: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^U])|[^]/g,
  escape: (text) => JSON.stringify(text).slice(1, -1),
};

const TOML_STYLES: readonly Style[] = [
  { ...DOUBLE_QUOTED, opening: /^("""|")/ },
  { opening: /^('''|')/, unit: /[^]/g, escape: (text) => (text.includes("'") ? undefined : text) },
];

const STYLES: readonly Style[] = [
  DOUBLE_QUOTED,
  { opening: /^'/, unit: /''|[^]/g, escape: (text) => text.replaceAll("'", "''") },
  { opening: /^[|>].*\r?\n/, unit: /[^]/g, escape: (text) => text },
];

/** White space, bare or escaped. YAML folds it, so some of it spells nothing. */
const BLANK = /^(\\?\s|\\[nrt])$/;

function scalarOrigin(file: string, scalar: Span, value: string): Origin {
  const written = file.slice(scalar.start, scalar.end);
  const style = ('isToml' in scalar ? TOML_STYLES : STYLES).find(({ opening }) => opening.test(written));
  let places: readonly Span[] | undefined;
  const exactSpan = ({ start, end }: Span): Span | undefined => {
    places ??= align(written, style, value);
    const [first, last] = [places[start], places[end - 1]];
    return first && last && { start: scalar.start + first.start, end: scalar.start + last.end };
  };
  return {
    spanOf: (span) => exactSpan(span) ?? { start: scalar.start, end: scalar.end },
    editOf(edit) {
      const span = exactSpan(edit);
      const isOneLine = !(value.slice(edit.start, edit.end) + edit.text).includes('\n');
      const escaped = style?.escape(edit.text);
      if (escaped !== undefined && span && isOneLine) return { ...span, text: escaped };
      // What a plain YAML value may hold depends on its surroundings, so the new one is put in quotes.
      const text = JSON.stringify(value.slice(0, edit.start) + edit.text + value.slice(edit.end));
      return { start: scalar.start, end: scalar.start + written.trimEnd().length, text };
    },
  };
}

/** Where each character of `value` is written; nothing, if they cannot be paired. */
function align(written: string, style: Style | undefined, value: string): Span[] {
  const opening = style?.opening.exec(written)?.[0].length ?? 0;
  const places: Span[] = [];
  for (const { 0: unit, index } of written.slice(opening).matchAll(style?.unit ?? /[^]/g)) {
    const start = opening + index;
    const next = value[places.length];
    if (next === undefined) break;
    const isBlank = BLANK.test(unit);
    if (isBlank ? /\s/.test(next) : unit.length > 1 || unit === next)
      places.push({ start, end: start + unit.length });
    else if (!isBlank) return [];
  }
  return places;
}
