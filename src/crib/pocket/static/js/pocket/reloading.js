/** Changing over to a new version without losing what the player has typed. */

const TEXT = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

/** The fields that the player has typed in. @type {Set<HTMLInputElement>} */
const fields = new Set();

document.addEventListener(
  "input",
  ({ target }) => {
    for (const field of fields) if (!field.isConnected) fields.delete(field);
    if (target instanceof Element && target.matches(TEXT))
      fields.add(/** @type {HTMLInputElement} */ (target));
  },
  true,
);

const hasTypedText = () => [...fields].some((field) => field.isConnected && field.value.trim());

/** Reload now or, if that would lose text, on leaving this page. @returns Whether it was put off. */
export function reloadWhenSafe() {
  if (!hasTypedText()) {
    location.reload();
    return false;
  }
  const leave = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation(); // The next page's script would be of the new version.
    location.reload();
  };
  addEventListener("popstate", leave, true);
  return true;
}
