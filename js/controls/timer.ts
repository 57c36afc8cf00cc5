// The wait before the next step of something that plays by itself.

export class StepTimer {
  private step: string | null = null;
  private timer: number | undefined;

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.stop());
  }

  /** Call on every render. Only another `step` starts the wait again. */
  wait(step: string, ms: number, goOn: () => void): void {
    if (step === this.step) return;
    this.stop();
    this.step = step;
    this.timer = window.setTimeout(goOn, ms);
  }

  stop(): void {
    this.step = null;
    clearTimeout(this.timer);
  }
}
