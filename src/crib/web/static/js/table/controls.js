/** Turns clicks, taps and keys into answers. */

import { sentence } from "../api.js";
import { cardName } from "../cards.js";
import { scrollByKey } from "../dialog.js";
import { announce, byId } from "../dom.js";
import * as company from "./company.js";
import * as dialogs from "./dialogs.js";

/** @import { Director } from "./director.js" */
/** @import { Display } from "./display.js" */

export class Controls {
  #director;
  #display;

  /** @param {Director} director @param {Display} display @param {AbortSignal} signal */
  constructor(director, display, signal) {
    this.#director = director;
    this.#display = display;
    display.root.addEventListener("click", (event) => this.#click(event), { signal });
    display.tally.input.addEventListener("input", () => this.#typed(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("click", ({ detail }) => detail && this.#rest(), { signal });
    addEventListener("close", () => this.#rest(), { signal, capture: true });
  }

  /** A button that was tapped, or whose dialog has closed, gives Enter back to the game. */
  #rest() {
    if (document.activeElement?.matches("button:not(.piece, dialog[open] *)"))
      this.#display.main.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
    const { step, kind } = target.dataset;
    if (step) return this.#step(Number(step));
    if (kind) return void this.#combine({ kind });
    const { main, hint, takeBack, why, result, remark, felt } = this.#display;
    const { card, cut } =
      /** @type {HTMLElement | null} */ (target.closest(".piece"))?.dataset ?? {};
    const { scene } = this.#director;
    const { draft } = scene;
    if (target === hint) void this.#hint();
    else if (takeBack.contains(target)) void dialogs.takeBack(this.#director);
    else if (target === remark) void company.remark(this.#director);
    else if (target === why) void dialogs.why(scene);
    else if (target === result) void dialogs.result(scene);
    else if (card && draft) this.#pick(card);
    else if (cut && draft?.ask === "cut") {
      draft.cut = Number(cut);
      this.#director.draw();
      this.#confirm();
    } else if (target === main || (felt.node.contains(target) && (!draft || draft.ask === "go on")))
      this.#confirm();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const { input } = this.#display.tally;
    if (this.#director.scene.draft?.wantsPoints && /^\d$/.test(event.key)) {
      // The digit lands in the box, in place of what was there.
      if (document.activeElement !== input) input.focus();
      return;
    }
    const log = this.#display.root.querySelector(".log");
    const reading = document.activeElement === log || !this.#director.scene.draft?.wantsPoints;
    if (log && reading && scrollByKey(log, event)) return;
    const action = this.#actionFor(event.key.toLowerCase());
    if (action) event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action?.();
  }

  /** @param {string} key @returns {(() => unknown) | undefined} */
  #actionFor(key) {
    const { scene } = this.#director;
    const card = scene.frame.hand[Number(key) - 1];
    if (card) return () => this.#pick(card);
    if (key === "enter" || key === " ") {
      const control = document.activeElement?.closest("a, button");
      const chosen = this.#tossIsReady() || scene.draft?.wantsPoints;
      const done = key === "enter" && control?.matches(".piece") && chosen;
      return !control || done ? () => this.#confirm() : undefined;
    }
    return new Map(
      Object.entries({
        arrowleft: () => this.#point(-1),
        arrowright: () => this.#point(1),
        arrowup: () => this.#step(1),
        arrowdown: () => this.#step(-1),
        h: () => this.#hint(),
        u: () => dialogs.takeBack(this.#director),
        w: () => dialogs.why(scene),
        l: () => dialogs.log(scene),
        m: () => byId("open-menu").click(),
        "?": () => dialogs.keys(),
      }),
    ).get(key);
  }

  #typed() {
    const { draft } = this.#director.scene;
    if (!draft?.wantsPoints) return;
    const typed = this.#display.tally.input.value.normalize("NFKC").trim();
    draft.points = /^\d*$/.test(typed) ? Number(typed) : Number.NaN;
    draft.marked = [];
    const range = `Give a number from 0 to ${draft.prompt.most_points}.`;
    draft.complaint = draft.pointsArePossible ? "" : range;
    this.#director.draw();
  }

  /** @param {number} step */
  #step(step) {
    const { draft } = this.#director.scene;
    if (!draft?.wantsPoints) return;
    draft.points = Math.min(Math.max((draft.points || 0) + step, 0), draft.prompt.most_points);
    [draft.marked, draft.complaint] = [[], ""];
    announce(String(draft.points));
    this.#director.draw();
  }

  /** Have one combination checked, and added to the claim. @param {import("./director.js").Answer} pick */
  async #combine(pick) {
    const { draft } = this.#director.scene;
    if (draft?.ask !== "claim") return;
    this.#director.changeMeaning();
    draft.marked = [];
    try {
      const { words = "", prompt } = await this.#director.send("pick", pick);
      if (prompt.picked.length !== draft.prompt.picked.length) draft.gather(prompt.picked);
      draft.complaint = words;
    } catch (error) {
      draft.complaint = sentence(error);
    }
    announce(draft.complaint);
    this.#director.draw();
  }

  #tossIsReady() {
    const { draft, view } = this.#director.scene;
    return draft?.ask === "toss" && draft.marked.length === view.rules.tossed;
  }

  /** @param {number} step */
  #point(step) {
    const { draft } = this.#director.scene;
    if (draft?.ask === "cut") {
      draft.cut = Math.min(Math.max(draft.cut + step, 1), draft.prompt.pack);
      announce(`Card ${draft.cut} of ${draft.prompt.pack}.`);
      return this.#director.draw();
    }
    const cards = [...this.#display.felt.hand.querySelectorAll("button")].filter(
      (card) => card.ariaDisabled !== "true",
    );
    // A card that was taken back is last in the document, wherever it lies.
    cards.sort((one, other) => one.getBoundingClientRect().x - other.getBoundingClientRect().x);
    const at = cards.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
  }

  /** @param {string} card */
  #pick(card) {
    const { draft, view, held } = this.#director.scene;
    const counted = draft?.prompt.countable.includes(card);
    if (!draft || !(counted || held.includes(card))) return;
    const others = draft.marked.filter((other) => other !== card);
    const toggled = draft.marked.includes(card) ? others : [...others, card];
    if (counted) {
      draft.marked = toggled;
      announce(`Picked: ${draft.marked.map(cardName).join(", ") || "nothing"}.`);
    } else if (draft.ask === "toss") {
      draft.marked = toggled.slice(-view.rules.tossed);
      announce(`For the crib: ${draft.marked.map(cardName).join(" and ") || "nothing yet"}.`);
    } else if (draft.prompt.playable.includes(card)) this.#director.answer({ cards: [card] });
    else if (draft.ask === "play") {
      draft.complaint = draft.prompt.misfit;
      announce(draft.complaint);
    }
    this.#director.draw();
  }

  #confirm() {
    const { draft, view } = this.#director.scene;
    if (!draft) return this.#director.hurry();
    if (draft.ask === "cut") return this.#director.answer({ cut: draft.cut });
    if (draft.ask === "go on" || draft.ask === "hand over") return this.#director.answer({});
    const absent = draft.ask === "wait" && company.whoHasLeft(view);
    if (absent) return company.replace(this.#director, absent);
    if (draft.ask === "over") return dialogs.goOn(view);
    if (draft.wantsPoints) {
      if (draft.marked.length) return this.#combine({ cards: draft.marked });
      if (draft.points === 0 && draft.prompt.countable.length)
        return dialogs.claimNothing(this.#director);
      return draft.pointsArePossible
        ? this.#director.answer({ points: draft.points })
        : announce(draft.complaint);
    }
    const ready = draft.ask === "toss" ? this.#tossIsReady() : draft.marked.length > 0;
    return ready
      ? this.#director.answer({ cards: draft.marked })
      : announce(draft.prompt.instruction);
  }

  async #hint() {
    const { draft } = this.#director.scene;
    if (!draft?.prompt.can_hint) return;
    await dialogs.hint(this.#director, draft);
    this.#director.draw();
    if (!this.#display.root.hidden) this.#display.main.focus();
  }
}
