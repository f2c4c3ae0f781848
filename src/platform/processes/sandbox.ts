// Node talks to a child over sockets. A sandbox on Linux may forbid the calls by which Node ends a child's input, and
// by which a child that is Node finds its output: the one hangs and the other is silent. Real pipes work there.
import { currentEnvironment } from '../environment';

/** A variable, since it must also reach bundles that load later and Tackle's child processes. */
export function useRealPipes(): void {
  process.env.TACKLE_REAL_PIPES = '1';
}

/** The arguments with which bash runs the program between real pipes, where that is needed. */
export function betweenPipes(command: readonly string[], input = ''): string[] | undefined {
  if (currentEnvironment().platform !== 'linux' || !process.env.TACKLE_REAL_PIPES) return undefined;
  const pipes = `< <(head -c ${Buffer.byteLength(input)}) > >(cat) 2> >(cat >&2)`;
  return ['-c', `exec "$@" ${pipes}`, 'bash', ...command];
}
