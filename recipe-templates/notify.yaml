# Tests of .tackle/recipes/notify.cjs. In a test it leaves the desktop alone.
- name: says that the agent is done
  event: Stop
  payload:
    stop_hook_active: true # So that no other hook sends the agent back.
  expect: proceed
  expect-files:
    .tackle/state/notification.txt: The agent is done.
