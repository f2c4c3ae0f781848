# Tests of .tackle/recipes/test-before-stop.cjs. Each sets up tests of its own, so yours do not run.
- name: sends the agent back while the tests fail
  event: Stop
  files:
    package.json: '{"scripts": {"test": "echo 2 failing && exit 1"}}'
  expect: block
  message: 2 failing

- name: never sends it back twice
  event: Stop
  payload:
    stop_hook_active: true
  files:
    package.json: '{"scripts": {"test": "exit 1"}}'
  expect: proceed

- name: lets it stop when the tests pass
  event: Stop
  files:
    package.json: '{"scripts": {"test": "exit 0"}}'
  expect: proceed
