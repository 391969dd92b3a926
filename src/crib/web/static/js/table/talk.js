/** The one place for the table's words. What matters most comes first, and the rest scrolls. */

import { watchConnection } from "../api.js";
import { announce, el, update } from "../dom.js";
import * as preferences from "../preferences.js";
import { scroller } from "../scroller.js";
import { shortened, withPips } from "./words.js";

/** @import { Frame } from "#answers" */
/** @import { Draft, Scene } from "./scene.js" */

const NOTICE_MS = 8000;

/** Words that frames carry on for a while. They go once a question has been answered beside them. */
class Passing {
  #text = "";
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Draft | null} */
  #beside = null;
  closed = false;

  /** @param {string} text @param {Scene} scene */
  current(text, { frame, draft }) {
    const saidAgain =
      frame !== this.#frame &&
      frame.log.some((line) => line.text.includes(text) || text.startsWith(line.text));
    if (text !== this.#text || saidAgain) [this.#beside, this.closed] = [null, false];
    [this.#text, this.#frame] = [text, frame];
    if (draft?.ask !== "hand over") this.#beside ??= draft;
    if (this.#beside && this.#beside !== draft) this.closed = true;
    return this.closed ? "" : text;
  }
}

export class Talk {
  #lost = el("p", { class: "lost", "aria-hidden": true });
  #notices = el("div", { class: "notices" });
  #rest = el("div");
  #words = el(
    "div",
    { class: "words", role: "region", "aria-label": "What is said" },
    this.#lost,
    this.#notices,
    this.#rest,
  );
  #instruction = el("p", { class: "instruction" });
  node = el("div", { class: "talk" }, scroller(this.#words), this.#instruction);
  #verdict = new Passing();
  #remark = new Passing();
  /** Each notice that is up, and the timer that takes it down. @type {Map<string, number>} */
  #posted = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #picks;

  /** @param {HTMLElement} picks What has been picked for a claim, or the buttons to pick with. */
  constructor(picks) {
    this.#picks = picks;
    watchConnection((trouble) => {
      this.#lost.replaceChildren(trouble);
      this.#words.scrollTop = 0;
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    const { draft, frame, view, lesson } = scene;
    const plain = (/** @type {string} */ text) => withPips(shortened(text, view.seats));
    // The room depends on the game alone, so that the cards stay put as words come and go.
    const taught = preferences.get("guide") === "on" && view.rules.teachable && !view.shared;
    this.node.classList.toggle("taught", taught);
    this.node.classList.toggle("claims", view.rules.claims);
    const asked = draft?.prompt.instruction ?? "";
    // At a pause there is nothing to decide, so its line must not take room from the count.
    const pause = draft?.ask === "go on" || draft?.ask === "over";
    this.#instruction.textContent = plain(
      scene.waiting || draft?.complaint || (pause ? "" : asked),
    );
    // Buttons must stay in sight, but a list of combinations may be of any length.
    const home = Object.keys(draft?.prompt.kinds ?? {}).length ? this.node : this.#words;
    if (this.#picks.parentNode !== home) home.append(this.#picks);
    const verdict = this.#verdict.current(frame.verdict, scene);
    const remark = this.#remark.current(frame.remark, scene);
    const advice = plain(draft?.advice || verdict);
    const said = plain([...scene.occasion, ...frame.said].join(" "));
    const closing = pause ? asked : "";
    const speaker = view.seats[(view.seat + 1) % view.seats.length]?.name;
    update(this.#rest, [advice, frame.result, said, lesson, remark, closing], () => {
      this.#words.scrollTop = 0;
      const told = [
        el("p", { class: "said" }, said),
        lesson && el("p", { class: "lesson" }, lesson),
      ];
      // Outside the show, the cards themselves tell what has just happened.
      if (!frame.show) told.reverse();
      return [
        advice && el("div", { class: "advice" }, el("p", {}, advice), this.#closer()),
        frame.result && el("p", { class: "outcome" }, plain(frame.result)),
        ...told,
        remark && el("p", { class: "remark" }, el("b", {}, `${speaker}: `), `“${remark}”`),
        closing && el("p", { class: "closing" }, closing),
      ];
    });
  }

  /** A notice that is up already stays up for longer. @param {string} text */
  notify(text) {
    const show = () =>
      this.#notices.replaceChildren(...[...this.#posted.keys()].map((up) => el("p", {}, up)));
    const takeDown = () => {
      this.#posted.delete(text);
      show();
    };
    clearTimeout(this.#posted.get(text));
    this.#posted.set(text, setTimeout(takeDown, NOTICE_MS));
    show();
    this.#words.scrollTop = 0;
    announce(text);
  }

  #closer() {
    const onclick = () => {
      const scene = /** @type {Scene} */ (this.#scene);
      if (scene.draft?.advice) scene.draft.advice = "";
      else this.#verdict.closed = true;
      this.draw(scene);
      /** @type {HTMLElement | null} */ (this.node.closest(".table"))?.focus();
    };
    return el("button", { class: "close", "aria-label": "Dismiss", onclick }, "×");
  }
}
