# Tests of .tackle/recipes/format-on-edit.cjs. A stand-in for Prettier lets them run with nothing installed.
- name: formats the edited file, and no other
  call: Write(sample/edited.js)
  content: total=1
  files:
    sample/other.js: total=2
    sample/package.json: '{"devDependencies": {"prettier": "*"}}'
    sample/node_modules/prettier/package.json: '{"bin": "format.cjs"}'
    sample/node_modules/prettier/format.cjs: |
      const fs = require('node:fs');
      const file = process.argv.at(-1);
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('=', ' = '));
  expect: proceed
  expect-files:
    sample/edited.js: total = 1
    sample/other.js: total=2
