# Tests of .tackle/recipes/guard-commands.cjs. The commands are judged, and never run.
- name: blocks a hard reset
  call: Bash(git reset --hard)
  expect: block
  message: guard-commands

- name: blocks a force push inside sh -c
  call: Bash(sh -c 'git push --force')
  expect: block
  message: guard-commands

- name: blocks deleting the home folder
  call: Bash(rm -rf ~)
  expect: block

- name: lets text about a destructive command pass
  call: Bash(echo "Never run git reset --hard")
  expect: proceed
