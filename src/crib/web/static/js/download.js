/** Putting a file among the browser's downloads. */

import { el } from "./dom.js";

/** Safari reads the file only once the player has agreed to the download. */
const KEPT_MS = 300_000;

/** Download a file, and return a sentence on where to find it. @param {File} made */
export function download(made) {
  const href = URL.createObjectURL(made);
  el("a", { href, download: made.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return `Look for ${made.name} among your downloads.`;
}
