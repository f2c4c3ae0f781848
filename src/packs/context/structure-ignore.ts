// STRUCTURE.json is generated, so git ignores it unless the user has chosen to track it.
import { STRUCTURE_FILE, TACKLE_FOLDER } from '../../platform/layout';

export const IGNORE_FILE = `${TACKLE_FOLDER}/.gitignore`;

/** It names itself too, so that writing it changes nothing that git shows. */
export const IGNORE_TEXT = `# Written by Tackle. To share the structure, run: git add --force ${STRUCTURE_FILE}
/STRUCTURE.json
/.gitignore
`;
