import { nodeOnPath } from '../../platform/editor-node';
import { editorNodeFolder } from '../../platform/layout';
import type { SetupContext } from './context';

/** Where Tackle's hooks and skills will not run because Node is missing, and what helps. Nothing, with a Node of the user's. */
export function nodeAdvice({ environment, disk }: SetupContext): string | undefined {
  const folder = editorNodeFolder(environment);
  switch (nodeOnPath(environment, disk)) {
    case 'own':
      return undefined;
    case 'editor':
      return `There is no other node on PATH, so Tackle's hooks and skills run on the editor's own. That holds for an agent that you start in the editor, or in a new terminal of it. For other terminals, add ${folder} to the end of PATH, or install Node.js 20 or later.`;
    case undefined:
      return "Tackle's hooks and skills will do nothing here, since node is not on PATH. Install Node.js 20 or later, or start the agent in a terminal of VS Code, where Tackle's extension provides the editor's own.";
  }
}
