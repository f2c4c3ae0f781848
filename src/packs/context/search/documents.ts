// What the search keeps of each file. Making it takes no parser, which would be most of the time.
import { posix } from 'node:path';
import { likelyDefinitions } from '../../../formats/code/definitions';
import { isDeclaration, isExample, isFolderIndex, isProse, isTest } from '../files/kinds';
import { sourceOf } from '../files/read';
import { indexWith, type IndexOptions, type UpdatedIndex } from '../store/update';
import { postingsOf } from './postings';
import { countTerms } from './terms';

export type Kind = 'test' | 'example' | 'prose' | 'declaration' | 'data' | 'code';

export interface Document {
  readonly path: string;
  readonly kind: Kind;
  readonly postings: Uint32Array;
  /** In terms. */
  readonly length: number;
  readonly definitions: number;
  /** How many words its name has. */
  readonly nameLength: number;
}

export type SearchIndex = UpdatedIndex<Document>;

export function updateSearchIndex(project: string, options?: IndexOptions<Document>): Promise<SearchIndex> {
  return indexWith({ name: 'words', make: documentOf }, project, options);
}

export function documentOf(path: string, bytes: Buffer | undefined): Document | undefined {
  const source = sourceOf(path, bytes);
  if (source === undefined) return undefined;
  const definitions = isProse(path) ? [] : likelyDefinitions(source);
  const namesOf = (chosen: typeof definitions): Map<string, number> =>
    new Map(chosen.map(({ name }) => [name, 1]));
  const { dir, name } = posix.parse(path);
  const [text, ownName] = [countTerms(source), countTerms(isFolderIndex(path) ? posix.basename(dir) : name)];
  let length = 0;
  for (const count of text.values()) length += count;
  return {
    path,
    kind: kindOf(path, definitions.length),
    postings: postingsOf({
      text,
      defined: countTerms(definitions.map((each) => each.name).join(' ')),
      name: ownName,
      folder: countTerms(isFolderIndex(path) ? posix.dirname(dir) : dir),
      symbol: namesOf(definitions),
      type: namesOf(definitions.filter(({ isType }) => isType)),
    }),
    length,
    definitions: definitions.length,
    // A name of several words has one more term, for the whole.
    nameLength: ownName.size > 2 ? ownName.size - 1 : ownName.size,
  };
}

function kindOf(path: string, definitions: number): Kind {
  if (isTest(path)) return 'test';
  if (isExample(path)) return 'example';
  if (isProse(path)) return 'prose';
  if (isDeclaration(path)) return 'declaration';
  return definitions > 0 ? 'code' : 'data';
}
