/** With fewer files to read, the answer comes sooner than anything said about it would help. */
export const MANY_FILES = 2000;
const STEPS_IN_A_LOG = 4;
const CLEAR_LINE = '\r\x1b[K';

/** Tells stderr how far the index is: in a terminal on one line that goes at the end, and elsewhere in a few lines. */
export function progressReporter(): (done: number, total: number) => void {
  let lastStep = -1;
  return (done, total) => {
    if (total < MANY_FILES) return;
    const line = `Indexing: ${done} of ${total} files`;
    const step = Math.floor((STEPS_IN_A_LOG * done) / total);
    if (process.stderr.isTTY) process.stderr.write(done < total ? CLEAR_LINE + line : CLEAR_LINE);
    else if (step > lastStep && done < total) console.error(line);
    lastStep = step;
  };
}
