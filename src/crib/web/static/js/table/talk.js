/** The table's words: what is asked or has just happened, and any one thing that matters more. */

import { watchConnection } from "../api.js";
import { ask } from "../dialog.js";
import { announce, el, update } from "../dom.js";
import { button } from "../kit/kit.js";
import { theFigures, WHY_NOT } from "../why-not.js";
import { shortened, withPips } from "./words.js";

/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Note
 * @property {string} kind
 * @property {string} title For the dialog that has all of it.
 * @property {string} text
 * @property {string} [reason] Kept for that dialog.
 * @property {string} [figures] Folded away in it.
 * @property {() => unknown} [whyNot] Shows why not each other move.
 */

const NOTICE_MS = 8000;

/** What is asked or, with nothing to decide, the frame's one line. @param {Scene} scene */
function lineOf({ draft, frame, waiting }) {
  const pause = !draft || draft.ask === "go on" || (draft.ask === "over" && frame.result);
  return waiting || draft?.complaint || (pause ? frame.line : draft.prompt.instruction);
}

/** @param {Note} note */
function showInFull({ title, text, reason = "", figures, whyNot }) {
  const words = [text, reason].filter(Boolean).map(withPips);
  // This dialog stays up under the other moves, so no tap meant for them can reach a card.
  return ask(title, [...words, theFigures(figures), whyNot && button(WHY_NOT, whyNot)]);
}

export class Talk {
  node = el("div", { class: "talk" });
  #lost = "";
  /** Each notice that is up, and the timer that takes it down. @type {Map<string, number>} */
  #notices = new Map();
  /** @type {Scene | undefined} */
  #scene;

  constructor() {
    watchConnection((trouble) => {
      this.#lost = trouble;
      this.draw();
    });
  }

  /** @param {Scene} [scene] */
  draw(scene = this.#scene) {
    this.#scene = scene;
    if (!scene) return;
    const plain = (/** @type {string} */ text) => withPips(shortened(text, scene.view.seats));
    const note = this.#note(scene);
    const alone = note?.kind === "lost" || (note?.reason && !scene.draft?.complaint);
    const line = alone ? "" : plain(lineOf(scene));
    const words = el("p", {}, plain(note?.text ?? ""));
    const onclick = () => note && showInFull(note);
    const more = el("button", { onclick }, note?.reason ? "Why?" : "More");
    update(this.node, [note, line, innerWidth, innerHeight], () => [
      ...(note ? [el("div", { class: `note ${note.kind}` }, words)] : []),
      el("p", { class: "instruction" }, line),
    ]);
    if (!words.isConnected) return;
    // A long instruction leaves the note one line.
    words.classList.toggle("brief", this.node.scrollHeight > this.node.clientHeight + 1);
    if (note?.reason || words.scrollHeight > words.clientHeight + 2) words.after(more);
  }

  /** A notice that is up already stays up for longer. @param {string} text */
  notify(text) {
    const takeDown = () => {
      this.#notices.delete(text);
      this.draw();
    };
    clearTimeout(this.#notices.get(text));
    this.#notices.set(text, setTimeout(takeDown, NOTICE_MS));
    announce(text);
    this.draw();
  }

  /** The one that matters most. @param {Scene} scene @returns {Note | undefined} */
  #note({ draft, verdict, occasion }) {
    return [
      { kind: "lost", title: "No answer", text: this.#lost },
      { kind: "advice", title: "The reason", text: "", ...draft?.advice },
      { kind: "verdict", title: "The count", text: verdict },
      { kind: "notices", title: "News", text: [...this.#notices.keys()].join(" ") },
      { kind: "occasion", title: "This game", text: occasion.join(" ") },
    ].find(({ text }) => text);
  }
}
