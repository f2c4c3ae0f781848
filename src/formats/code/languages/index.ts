import { posix } from 'node:path';
import type { Language } from '../language';
import { languageOf, type LanguageName } from '../language-name';
import { cSharp } from './c-sharp';
import { cpp } from './cpp';
import { go } from './go';
import { java } from './java';
import { javascript, tsx, typescript } from './javascript';
import { php } from './php';
import { python, pythonPackage } from './python';
import { ruby } from './ruby';
import { rust } from './rust';
import { shell } from './shell';

const RULES: Record<LanguageName, Language> = {
  JavaScript: javascript,
  TypeScript: typescript,
  Python: python,
  Go: go,
  Rust: rust,
  Java: java,
  'C#': cSharp,
  'C++': cpp,
  Ruby: ruby,
  PHP: php,
  Shell: shell,
};

export function rulesFor(path: string): Language | undefined {
  if (posix.basename(path) === '__init__.py') return pythonPackage(posix.basename(posix.dirname(path)));
  const name = languageOf(path);
  return /\.tsx$/i.test(path) ? tsx : name && RULES[name];
}
