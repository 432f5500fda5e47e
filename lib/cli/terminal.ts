/** Notices and progress go to standard error, which leaves standard output for results. */

export function showNotices(notices: readonly string[]) {
  for (const notice of notices) console.error(`note: ${notice}`);
}

/** On a terminal, one line that is redrawn. In a log, a line for each stage and each tenth of the work. */
export class ProgressLine {
  private shown = { stage: '', step: -1 };
  private readonly redraws = process.stderr.isTTY;

  show(stage: string, fraction: number) {
    const step = Math.floor(fraction * (this.redraws ? 100 : 10));
    if (stage === this.shown.stage && step === this.shown.step) return;
    this.shown = { stage, step };
    this.clear();
    process.stderr.write(
      `${String(Math.floor(fraction * 100)).padStart(3)}% ${stage}${this.redraws ? '' : '\n'}`,
    );
  }

  clear() {
    if (this.redraws) process.stderr.write('\r\x1b[K');
  }
}
