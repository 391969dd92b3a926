/**
 * Keeping a stray press from deciding anything. Whatever decides something is put where the finger
 * is not, so that a second tap finds nothing there. The bar of places cannot move, so it ignores
 * the second half of a double tap on a dialog. So does anything marked `data-immovable`.
 *
 * Dialogs need do nothing. A screen marks with `data-decides` what must not lie beneath a dialog's
 * answers, and with `data-question` where a doubled key must not answer.
 */

/** How far a second tap may land from the first. */
const FINGER_PX = 32;
/** A key has no place to move away from, so the same key again this soon answers no question. */
const DOUBLE_KEY_MS = 700;

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** Around the last tap, unless a key has been pressed since. @type {Box | undefined} */
let finger;
let lastKey = { key: "", at: 0 };
let lastClickWasInDialog = false;

/** @param {Box} one @param {Box} other */
const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

/** A test of whether a later tap is where the last one was. @returns {(tap: MouseEvent) => boolean} */
export function nearLastTap() {
  const then = finger;
  return ({ x, y }) => then !== undefined && overlap(then, new DOMRect(x, y));
}

/** @param {Element} node */
export function isUnderFinger(node) {
  return finger !== undefined && overlap(finger, node.getBoundingClientRect());
}

/** Show that a press was felt, and could not be taken. @param {Element} node */
export function refuse(node) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const shake = ["0", "-6px", "6px", "-4px", "0"].map((by) => `translateX(${by})`);
  const keyframes = still ? { opacity: [0.4, 1] } : { transform: shake };
  node.animate(keyframes, { duration: 320, id: "refusal" });
}

/**
 * Move a dialog whose answers are under the finger. Move it too if they lie over anything that
 * decides, which a second tap would reach once the dialog had closed.
 * @param {HTMLDialogElement} dialog
 */
export function keepClear(dialog) {
  if (!finger) return;
  const covers = (/** @type {string} */ answers, /** @type {Box} */ box) =>
    [...dialog.querySelectorAll(answers)].some((each) =>
      overlap(box, each.getBoundingClientRect()),
    );
  const move = (/** @type {string} */ way, /** @type {number} */ clear) => {
    dialog.classList.add(way);
    dialog.style.setProperty("--clear", `${clear}px`);
  };
  const answers = ".dialog-choices > :not(:only-child), .danger";
  const isHigh = finger.top + finger.bottom < innerHeight;
  if (isHigh && covers(answers, finger)) return move("below-finger", finger.bottom);
  const deciding = [...document.querySelectorAll("[data-decides]:not([hidden])")];
  const boxes = [finger, ...deciding.map((node) => node.getBoundingClientRect())];
  for (const box of boxes.sort((one, other) => other.bottom - one.bottom))
    if (covers(box === finger ? answers : ".dialog-choices > *", box))
      move("above-finger", innerHeight - box.top);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target, timeStamp: at } = event;
  finger = undefined;
  const doubled = repeat || (key === lastKey.key && at - lastKey.at < DOUBLE_KEY_MS);
  const answers = target instanceof Element && (key === "Enter" || key === " ");
  const inDialog = answers && target.matches("dialog button");
  const stray = doubled && (inDialog || (answers && target.closest("[data-question]")));
  // However long a run of presses goes on, it never answers a dialog.
  if (!stray || inDialog) lastKey = { key, at };
  if (!stray) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  refuse(target);
}

/** @param {PointerEvent} event */
function onTap({ clientX: x, clientY: y }) {
  finger = { left: x - FINGER_PX, right: x + FINGER_PX, top: y - FINGER_PX, bottom: y + FINGER_PX };
  lastKey = { key: "", at: 0 };
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { detail, target } = event;
  if (!(target instanceof Element)) return;
  if (detail > 1 && lastClickWasInDialog && target.closest("#places, [data-immovable]")) {
    event.preventDefault();
    event.stopPropagation();
  } else lastClickWasInDialog = target.closest("dialog") !== null;
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
addEventListener("pointerdown", onTap, true);
