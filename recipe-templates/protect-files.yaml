# Tests of .tackle/recipes/protect-files.cjs. The commands are judged, and never run.
- name: blocks writing .env
  call: Write(.env)
  expect: block
  message: is protected

- name: blocks editing a lock file in a subfolder
  call: Edit(web/package-lock.json)
  expect: block
  message: is protected

- name: blocks a write from the shell
  call: Bash(echo DEBUG=1 >> .env)
  expect: block
  message: is protected

- name: lets the agent write .env.example
  event: PreToolUse
  call: Write(.env.example)
  expect: proceed

- name: lets the agent read a lock file
  call: Bash(grep lodash package-lock.json)
  expect: proceed
