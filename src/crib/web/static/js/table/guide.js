/** The guided game. Play waits while a lesson is up. It lies over the table's words, and no card. */

import { post } from "../api.js";
import { el } from "../dom.js";
import { nearLastTap, refuse } from "../guard.js";
import { stylesheet } from "../kit/mount.js";
import { catchBack } from "../navigation.js";

/** @import { Lesson, TableView } from "#answers" */

/**
 * Give each lesson that follows one of a view's frames, and wait until it has been read.
 * @param {TableView} view @param {number} frame @param {AbortSignal} left
 */
export async function teach({ guide }, frame, left) {
  for (const lesson of guide?.lessons.filter((each) => each.frame === frame) ?? []) {
    await stylesheet("guide");
    if (left.aborted || !guide?.on) return;
    await show(lesson);
    // A lesson that is not marked as read only comes again.
    if (!left.aborted) await post("/api/guide/read", { topic: lesson.topic }).catch(() => {});
  }
}

/** Any tap puts it away, but for a second tap at what brought it up. @param {Lesson} lesson */
function show({ title, text }) {
  const done = el("button", { class: "primary", autofocus: true }, "Got it");
  const dialog = el(
    "dialog",
    { class: "lesson", "aria-labelledby": "lesson-title", "aria-describedby": "lesson-text" },
    done,
    el("h2", { id: "lesson-title" }, title),
    el("p", { id: "lesson-text" }, text),
  );
  const isOnOpener = nearLastTap();
  dialog.addEventListener("click", (tap) => {
    const stray = tap.target === done ? tap.detail > 1 : isOnOpener(tap);
    if (stray) refuse(done);
    else dialog.close();
  });
  const place = () => layOverWords(dialog);
  addEventListener("resize", place);
  document.body.append(dialog);
  place();
  dialog.showModal();
  catchBack();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      removeEventListener("resize", place);
      resolve(dialog.remove());
    });
  });
}

/** @param {HTMLElement} dialog */
function layOverWords(dialog) {
  const [talk, actions] = [".talk", ".actions"].map((part) =>
    document.querySelector(`.table ${part}`)?.getBoundingClientRect(),
  );
  if (!talk || !actions) return;
  const room = {
    left: talk.left,
    right: innerWidth - talk.right,
    bottom: innerHeight - actions.bottom,
    height: actions.bottom - talk.top,
  };
  for (const [name, pixels] of Object.entries(room))
    dialog.style.setProperty(`--${name}`, `${pixels}px`);
}
