/** Wraps work so that calls made while it runs collapse into one more run. */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let requests = 0;
  async function drain(): Promise<void> {
    for (let served = 0; served !== requests;) {
      served = requests;
      await work();
    }
  }
  return () => {
    requests++;
    return (running ??= drain().finally(() => (running = undefined)));
  };
}
