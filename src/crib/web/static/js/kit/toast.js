/**
 * News at the foot of the screen, which outlasts a change of page.
 *
 *     toast("The game was deleted.", { undo: () => post("/api/undo").then(view.reload) });
 */

import { sentence } from "../api.js";
import { announce, el } from "../dom.js";
import { button, iconButton } from "./kit.js";

const READING_MS = 6000;

/** Take away the toast, if there is one. */
export function dismissToast() {
  document.querySelector(".toast")?.remove();
}

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) dismissToast();
});

/**
 * Show a sentence in place of the last. One with Undo, or a failure, stays until it is closed
 * or a link is followed.
 * @param {string} words
 * @param {{undo?: () => unknown, failed?: boolean}} [more] `undo` may return a sentence to show next.
 */
export function toast(words, { undo, failed } = {}) {
  async function takeBack() {
    node.remove();
    try {
      const news = await undo?.();
      if (typeof news === "string") toast(news);
    } catch (error) {
      toast(sentence(error), { failed: true });
    }
  }
  /** @type {HTMLElement} */
  const node = el(
    "section",
    { class: failed ? "toast bad" : "toast", "aria-label": "News" },
    el("p", {}, words),
    undo && button("Undo", takeBack),
    iconButton("close", "Close", () => node.remove()),
  );
  dismissToast();
  document.body.append(node);
  announce(words);
  if (!undo && !failed) setTimeout(() => node.remove(), READING_MS);
}
