/**
 * Runs `work` once the calls pause. A call during a run brings one more run after it, so slow work never piles up and
 * the last run sees the last change.
 */
export function debounce(milliseconds: number, work: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isRunning = false;
  let isDue = false;
  const run = () => {
    isDue = isRunning;
    if (isRunning) return;
    isRunning = true;
    void work().finally(() => {
      isRunning = false;
      if (isDue) run();
    });
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(run, milliseconds);
  };
}
