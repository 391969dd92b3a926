/** Questions that stop everything else until they are answered. On a phone each is a sheet. */

import { el } from "./dom.js";
import { catchBack } from "./navigation.js";
import { scroller } from "./scroller.js";

const LINE = 40;
/** How far a second tap may land from the first, in pixels. */
const REACH = 32;

let made = 0;
/** Where the screen was last pressed, unless a key has been since. @type {{x: number, y: number} | undefined} */
let finger;

addEventListener("pointerdown", ({ x, y }) => (finger = { x, y }), true);
addEventListener("keydown", () => (finger = undefined), true);

/** Let Up and Down scroll what has not the focus. @param {Element} node @param {KeyboardEvent} event @returns Whether it was one of them. */
export function scrollByKey(node, event) {
  const top = { ArrowUp: -LINE, ArrowDown: LINE }[event.key];
  if (!top) return false;
  event.preventDefault();
  node.scrollBy({ top });
  return true;
}

/** @param {{x: number, y: number}} point @param {DOMRect} box */
function isNear({ x, y }, { left, right, top, bottom }, reach = REACH) {
  return x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
}

/** If an answer is where the finger was, move the dialog to the roomier side of it. @param {HTMLDialogElement} dialog */
function keepClear(dialog) {
  const point = finger;
  const answers = dialog.querySelectorAll(".dialog-choices > :not(:only-child), .danger");
  if (!point || ![...answers].some((each) => isNear(point, each.getBoundingClientRect()))) return;
  const above = point.y > innerHeight / 2;
  dialog.classList.add(above ? "above-finger" : "below-finger");
  dialog.style.setProperty("--clear", `${REACH + (above ? innerHeight - point.y : point.y)}px`);
}

/** A tap outside closes a dialog, unless it may be the double of the one that opened it. @param {HTMLDialogElement} dialog */
function closeFromOutside(dialog) {
  const opener = finger && new DOMRect(finger.x, finger.y);
  let outside = false;
  dialog.addEventListener("pointerdown", (event) => {
    const inside = event.target !== dialog || isNear(event, dialog.getBoundingClientRect(), 0);
    outside = !inside && !(opener && isNear(event, opener));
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
  // A key that is still held from before has not read the question.
  dialog.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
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
