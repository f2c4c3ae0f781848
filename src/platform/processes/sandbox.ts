// Node talks to a child over sockets. Codex's sandbox on Linux forbids the calls by which Node ends a child's input, and
// by which a child that is Node finds its output: the one hangs and the other is silent. Real pipes work there.
import { currentEnvironment } from '../environment';

/** The arguments with which bash runs the program between real pipes, where that is needed. */
export function betweenPipes(command: readonly string[], input = ''): string[] | undefined {
  if (currentEnvironment().platform !== 'linux' || !process.env.CODEX_SANDBOX_NETWORK_DISABLED)
    return undefined;
  const pipes = `< <(head -c ${Buffer.byteLength(input)}) > >(cat) 2> >(cat >&2)`;
  return ['-c', `exec "$@" ${pipes}`, 'bash', ...command];
}
