/** The checks run this long after an edit, and their hold on the window counts as the edit's. */
const AFTERMATH_MS = 350;

/** Times actions in a window: until each has settled, and the longest that either process was held meanwhile. */
export class Stopwatch {
  readonly rows = [];

  private constructor(private readonly w) {}

  static async on(w) {
    const watch = () => {
      let tick = performance.now();
      globalThis.heldMs = 0;
      setInterval(() => {
        globalThis.heldMs = Math.max(globalThis.heldMs, performance.now() - tick);
        tick = performance.now();
      }, 4).unref?.();
    };
    await Promise.all([w.page.evaluate(watch), w.app.evaluate(watch)]);
    return new Stopwatch(w);
  }

  private heldMs() {
    const take = () => [globalThis.heldMs, (globalThis.heldMs = 0)][0];
    return Promise.all([this.w.page.evaluate(take), this.w.app.evaluate(take)]);
  }

  /** Until a frame is drawn with no task or preview under way. */
  settled() {
    return this.w.page.evaluate(async () => {
      for (let calm = 0; calm < 2; calm = document.querySelector('progress, [aria-busy=true]') ? 0 : calm + 1)
        await new Promise(requestAnimationFrame);
    });
  }

  async time(label, action) {
    await this.settled();
    await this.heldMs();
    const started = performance.now();
    await action();
    await this.settled();
    const ms = performance.now() - started;
    await this.w.page.waitForTimeout(AFTERMATH_MS);
    const [windowMs, mainMs] = await this.heldMs();
    this.rows.push({ label, ms, windowMs, mainMs });
  }
}
