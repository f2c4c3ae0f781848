name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With no suite named, all run.
          - os: ubuntu-latest
            suites: ''
          - os: macos-latest
            suites: unit cli portable package hosts
          # The other suites need a POSIX shell, links and run bits.
          - os: windows-latest
            suites: types portable
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
          cache-dependency-path: '**/package-lock.json'
      - if: runner.os == 'Linux'
        # Codex's sandbox needs user namespaces, which Ubuntu restricts.
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        run: brew install tmux
      - if: runner.os == 'Linux'
        run: sudo apt-get install -y tmux
      - run: npm test -- ${{ matrix.suites }}
      - if: runner.os == 'Windows' && !cancelled()
        run: npm run test:windows
