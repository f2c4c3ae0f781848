import { join } from 'node:path';
import type { Environment } from '../../platform/environment';
import { INHERITED_PREFIX, MOVED_PREFIX, type Tracing } from '../tracing';
import { configFolder } from './config-folder';

export const tracing: Tracing = {
  settingsFile: '.claude/settings.local.json',
  table: 'env',
  variable: 'CLAUDE_CODE_SHELL_PREFIX',
  scriptPath,
  script,
  obstacle(environment) {
    if (environment.platform === 'win32') return 'it needs a POSIX shell';
    const path = scriptPath(environment);
    return path.includes(' -') ? `Claude Code would cut ${path} at " -"` : undefined;
  },
};

/** It has to be a file: for an MCP server the host takes the whole prefix as a program's path. */
function scriptPath(environment: Environment): string {
  return join(configFolder(environment), 'tackle-trace-hooks.sh');
}

/** The host calls it with one argument, the whole command. It never reads stdin, which would change what a hook gets. */
function script({ platform }: Environment): string {
  const now = platform === 'darwin' ? "perl -MTime::HiRes=time -e 'print time'" : 'date +%s.%N';
  return `#!/bin/sh
# Written by Tackle's Trace Hooks. It runs the command that it is given, and logs a hook's time and exit code.
# It needs nothing of Tackle. Delete it only once no project's .claude/settings.local.json names it.

tackle_prefix=\${${MOVED_PREFIX}-$${INHERITED_PREFIX}}
unset ${MOVED_PREFIX} ${INHERITED_PREFIX} CLAUDE_CODE_SHELL_PREFIX
[ -z "$tackle_prefix" ] || export CLAUDE_CODE_SHELL_PREFIX="$tackle_prefix"

# Sets the words that the host would have run, given those that it runs without a prefix.
tackle_words() {
  case $tackle_prefix in
  '') tackle_run=$1 ;;
  *' -'*) tackle_run='"\${tackle_prefix% -*}"'" -\${tackle_prefix##* -} "'"$1"' ;;
  *) tackle_run='"$tackle_prefix" "$1"' ;;
  esac
}

# Gives way to the agent's own command, or to an MCP server. Dash drops variables with names like a.b, so env puts them back.
tackle_exec() {
  tackle_words "$2"
  tackle_odd=$({ LC_ALL=C sed -z "/^[A-Za-z_][A-Za-z0-9_]*=/d; s/'/'\\\\\\\\''/g; s/.*/'&' /" /proc/$$/environ | tr -d '\\0'; } 2>/dev/null)
  eval "exec \${tackle_odd:+env -- $tackle_odd}$tackle_run"
}
case $1 in *'pwd -P >|'* | *'/shell-snapshots/snapshot-'*) tackle_exec "$1" '"$SHELL" -c "$1"' ;; esac
case $CLAUDE_CODE_LAUNCHED_BY_SESSION_IDS in *"\${CLAUDE_CODE_SESSION_ID:-none}"*) tackle_exec "$1" "$1" ;; esac

tackle_words '/bin/sh -c "$1"'
tackle_traces=\${TACKLE_HOME:-$HOME/.tackle}/traces
[ -d "$tackle_traces" ] || eval "exec $tackle_run"

# The host signals the whole group. This shell outlasts the hook, and says nothing of its own.
exec 9>&2 2>/dev/null
trap : HUP INT TERM
tackle_start=$(${now})
(eval "exec $tackle_run" 2>&9 9>&-)
tackle_code=$?
umask 077
printf '{"start":%s,"end":%s,"exitCode":%s,"cksum":"%s"}\\n' "$tackle_start" "$(${now})" $tackle_code "$(printf %s "$1" | cksum)" \\
  >>"$tackle_traces/claude-$CLAUDE_CODE_SESSION_ID.jsonl"
exit $tackle_code
`;
}
