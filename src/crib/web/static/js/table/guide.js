/** The guided game. While `isTeaching`, the table keeps a place for a lesson that covers no card. */

import { el } from "../dom.js";
import * as preferences from "../preferences.js";

/** @import { TableView } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** Whether the table's options offer the guide. @param {TableView} view */
export function canTeach({ rules, shared, link }) {
  return rules.teachable && !shared && !link;
}

/** @param {TableView} view */
export function isTeaching(view) {
  return canTeach(view) && preferences.get("guide") === "on";
}

/** Called as each prompt is put. The words are spoken, and kept as `scene.lesson` until the next. @param {Scene} scene */
export function lessonFor({ view }) {
  return isTeaching(view) ? view.prompt.lesson : "";
}

/** What goes in the place, `.lesson-place`. It is drawn again when `scene.lesson` changes. @param {Scene} scene @returns {Node[]} */
export function drawLesson({ lesson }) {
  return lesson ? [el("p", { class: "lesson", tabindex: 0 }, lesson)] : [];
}

/** Called as the player answers a prompt. @param {Scene} scene */
export function answered(scene) {
  if (!scene.frame.deal_over || !scene.lesson) return;
  preferences.set("guide", "off");
  scene.lesson = "";
}
