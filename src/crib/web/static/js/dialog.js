/** Questions that stop everything else until they are answered. On a phone each is a sheet. */

import { el } from "./dom.js";
import { keepClear, nearLastTap } from "./guard.js";
import { catchBack } from "./navigation.js";
import { scroller } from "./scroller.js";

const LINE = 40;

let made = 0;

/** Let Up and Down scroll what has not the focus. @param {Element} node @param {KeyboardEvent} event @returns Whether it was one of them. */
export function scrollByKey(node, event) {
  const top = { ArrowUp: -LINE, ArrowDown: LINE }[event.key];
  if (!top) return false;
  event.preventDefault();
  node.scrollBy({ top });
  return true;
}

/** A tap outside closes a dialog, unless it may be the double of the one that opened it. @param {HTMLDialogElement} dialog */
function closeFromOutside(dialog) {
  const isOnOpener = nearLastTap();
  let outside = false;
  dialog.addEventListener("pointerdown", (event) => {
    const [{ x, y }, { left, right, top, bottom }] = [event, dialog.getBoundingClientRect()];
    const inside = event.target !== dialog || (x > left && x < right && y > top && y < bottom);
    outside = !inside && !isOnOpener(event);
  });
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && dialog.close());
}

/**
 * Show a dialog. The first choice is the safe one, and has the focus unless the body takes it.
 * No choice, and nothing of the class "danger", appears under the finger that opened it.
 * Back, Escape, a tap outside and following a link in the body all close it.
 * @param {string} title
 * @param {import("./dom.js").Child[]} body Strings become paragraphs.
 * @param {string[]} [choices]
 * @param {{danger?: boolean}} [more] Whether the last choice destroys something.
 * @returns {Promise<number>} Which choice was made, or -1 for none.
 */
export function ask(title, body, choices = ["Close"], { danger = false } = {}) {
  const id = `dialog-${++made}`;
  const parts = body.map((part) => (part && typeof part === "string" ? el("p", {}, part) : part));
  const text = el("div", { class: "dialog-body", id: `${id}-body` }, parts);
  const buttons = choices.map((label, at) =>
    el("button", { class: at ? null : "primary", onclick: () => dialog.close(String(at)) }, label),
  );
  if (text.querySelector(".primary")) buttons[0]?.classList.remove("primary");
  if (danger) buttons.at(-1)?.classList.add("danger");
  const wordsOnly = body.every((part) => typeof part === "string");
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { "aria-labelledby": id, "aria-describedby": wordsOnly ? text.id : null },
    el("h2", { id }, title),
    scroller(text),
    el("div", { class: "dialog-choices", onkeydown: (event) => scrollByKey(text, event) }, buttons),
  );
  text.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) dialog.close();
  });
  (text.querySelector("[autofocus]") ?? buttons[0])?.setAttribute("autofocus", "");
  document.body.append(dialog);
  dialog.showModal();
  keepClear(dialog);
  closeFromOutside(dialog);
  catchBack();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : -1);
    });
  });
}
