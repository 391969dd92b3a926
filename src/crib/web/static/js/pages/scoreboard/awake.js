/** Keeping the screen awake while it is the board. */

/**
 * Hold the screen awake until `signal` is aborted. A hidden tab loses its hold, so it is asked for
 * again when the tab returns, and at any tap, since Safari may grant it only then.
 * @param {AbortSignal} signal
 * @param {(awake: boolean) => void} tell Called with the outcome of each try.
 */
export function keepAwake(signal, tell) {
  if (!("wakeLock" in navigator)) return tell(false);
  /** @type {WakeLockSentinel | null} */
  let hold = null;
  let asking = false;

  async function ask() {
    if (asking || document.hidden || (hold && !hold.released)) return;
    asking = true;
    hold = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
    if (signal.aborted) void hold?.release();
    else tell(hold !== null);
  }

  for (const event of ["visibilitychange", "click"])
    document.addEventListener(event, ask, { signal });
  signal.addEventListener("abort", () => hold?.release());
  void ask();
}
