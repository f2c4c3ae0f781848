import { compileFunction } from 'node:vm';
import { messageOf } from './errors';

/** Why Node could not load this CommonJS source, if it could not. The source is compiled, never run. */
export function commonJsSyntaxError(source: string): { message: string; line: number } | undefined {
  try {
    compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname'], {
      filename: 'script',
    });
    return undefined;
  } catch (error) {
    const line = /^script:(\d+)/.exec((error as Error).stack ?? '')?.[1];
    return { message: messageOf(error), line: Number(line ?? 1) };
  }
}
