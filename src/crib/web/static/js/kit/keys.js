/** Keys that belong to a page: `shortcuts({ h: hint }, view.signal)`. */

/**
 * They work anywhere but in a field or a dialog, until the signal is aborted.
 * @param {Record<string, () => unknown>} actions @param {AbortSignal} signal
 */
export function shortcuts(actions, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.toLowerCase()];
    const typing =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });
}
