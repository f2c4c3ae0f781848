// Prints a forked skill's steps from its template, for the stub of that name beside this file.
const { readFileSync } = require('node:fs');

const [root, skill] = process.argv.slice(2);
const after = (name, pattern) => readFileSync(`${root}/${name}`, 'utf8').replace(pattern, '');

console.log(after('tackle-reader.md', /^[^]*?\n---\n/));
console.log(
  after(`${skill}/SKILL.md`, /^[^]*?\$ARGUMENTS\n/)
    .replaceAll('${CLAUDE_SKILL_DIR}/..', () => root)
    .replaceAll('${CLAUDE_SKILL_DIR}', () => `${root}/${skill}`),
);
