/** Turns clicks, taps and keys into answers. */

import { sentence } from "../api.js";
import { cardName } from "../cards.js";
import { scrollByKey } from "../dialog.js";
import { announce } from "../dom.js";
import { refuse } from "../guard.js";
import { askAboutAbsence } from "./company.js";
import * as dialogs from "./dialogs.js";
import { showLog } from "./log.js";
import { showMenu } from "./menu.js";
import { chooseRemark } from "./remarks.js";
import { showResult } from "./result.js";

/** @import { Director } from "./director.js" */
/** @import { Display } from "./display.js" */

export class Controls {
  #director;
  #display;

  /** @param {Director} director @param {Display} display @param {AbortSignal} signal */
  constructor(director, display, signal) {
    this.#director = director;
    this.#display = display;
    const [{ scene }, { actions, bar, board, felt, root }] = [director, display];
    /** @param {Element} node @param {(event: MouseEvent) => unknown} listener */
    const onClick = (node, listener) =>
      node.addEventListener("click", (event) => listener(/** @type {MouseEvent} */ (event)), {
        signal,
      });
    onClick(actions.main, () => this.#confirm());
    onClick(actions.hint, () => this.#hint());
    onClick(actions.why, () => dialogs.why(scene));
    onClick(actions.takeBack, () => dialogs.takeBack(director));
    onClick(actions.remark, () => chooseRemark(director));
    onClick(actions.away, () => askAboutAbsence(director));
    onClick(bar.menu, () => showMenu(director));
    onClick(board.node, (tap) => {
      if (tap.detail > 1) return; // The first of the two taps was on the screen before.
      dialogs.explainBoard(scene, tap.detail ? board.markAt(tap) : null);
    });
    onClick(felt.node, (tap) => this.#tapFelt(tap));
    onClick(root, (tap) => this.#tapPoints(tap));
    onClick(root, ({ detail }) => detail && this.#rest());
    actions.points.addEventListener("input", () => this.#typed(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("close", () => this.#rest(), { signal, capture: true });
  }

  /** A button that was tapped, or whose dialog has closed, gives Enter back to the game. */
  #rest() {
    if (document.activeElement?.matches("button:not(.piece, dialog[open] *)"))
      this.#display.restFocus(this.#director.scene);
  }

  /** @param {MouseEvent} event */
  #tapFelt({ target }) {
    const piece = target instanceof Element ? target.closest(".piece") : null;
    const { card, cut } = piece instanceof HTMLElement ? piece.dataset : {};
    const { draft } = this.#director.scene;
    if (card) this.#pick(card);
    else if (cut) this.#cut(Number(cut));
    else if (!draft) this.#director.hurry();
    else if (draft.ask === "go on" || draft.ask === "hand over") refuse(this.#display.actions.main);
  }

  /** @param {MouseEvent} event */
  #tapPoints({ target }) {
    const { step, kind } = target instanceof HTMLElement ? target.dataset : {};
    if (step) this.#step(Number(step));
    else if (kind) void this.#combine({ kind });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const { points } = this.#display.actions;
    if (this.#director.scene.draft?.wantsPoints && /^\d$/.test(event.key)) {
      // The digit lands in the box, in place of what was there.
      if (document.activeElement !== points) points.focus();
      return;
    }
    const log = this.#display.log.lines;
    const reading = document.activeElement === log || !this.#director.scene.draft?.wantsPoints;
    if (reading && scrollByKey(log, event)) return;
    const action = this.#actionFor(event.key.toLowerCase());
    if (action) event.preventDefault();
    if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action?.();
  }

  /** @param {string} key @returns {(() => unknown) | undefined} */
  #actionFor(key) {
    const { scene } = this.#director;
    const card = scene.slots[Number(key) - 1];
    if (card) return () => this.#pick(card);
    const handOver = scene.draft?.ask === "hand over";
    if (key === "enter" || key === " ") {
      const control = document.activeElement?.closest("a, button");
      const chosen = this.#tossIsReady() || scene.draft?.wantsPoints;
      const done = key === "enter" && control?.matches(".piece") && chosen;
      if (handOver && !control) return () => this.#complain("Press S to show your cards.");
      return !control || done ? () => this.#confirm() : undefined;
    }
    return new Map(
      Object.entries({
        arrowleft: () => this.#point(-1),
        arrowright: () => this.#point(1),
        arrowup: () => this.#step(1),
        arrowdown: () => this.#step(-1),
        s: () => handOver && this.#confirm(),
        h: () => this.#hint(),
        u: () => dialogs.takeBack(this.#director),
        w: () => dialogs.why(scene),
        l: () => showLog(scene),
        m: () => showMenu(this.#director),
        "?": () => dialogs.keys(),
      }),
    ).get(key);
  }

  /** Turn a press down, where it can be seen and heard. @param {string} why @param {Element | null} [pressed] */
  #complain(why, pressed = this.#display.actions.main) {
    const { draft } = this.#director.scene;
    if (draft) draft.complaint = why;
    announce(why);
    this.#director.draw();
    refuse(pressed?.closest("[hidden]") || !pressed ? this.#display.talk.node : pressed);
  }

  /** @param {number} at */
  #cut(at) {
    const { draft } = this.#director.scene;
    if (!draft) return this.#director.hurry(() => this.#cut(at));
    if (draft.ask !== "cut") return;
    draft.cut = Math.min(at, draft.prompt.pack);
    this.#director.draw();
    this.#confirm();
  }

  #typed() {
    const { draft } = this.#director.scene;
    if (!draft?.wantsPoints) return;
    const typed = this.#display.actions.points.value.normalize("NFKC").trim();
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
    draft.marked = [];
    this.#director.draw();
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
    const { scene } = this.#director;
    const { draft, view, held } = scene;
    if (!draft) return this.#pickEarly(card);
    const counted = draft.prompt.countable.includes(card);
    if (!counted && !held.includes(card)) return;
    const others = draft.marked.filter((other) => other !== card);
    const toggled = draft.marked.includes(card) ? others : [...others, card];
    if (counted) {
      draft.marked = toggled;
      announce(`Picked: ${draft.marked.map(cardName).join(", ") || "nothing"}.`);
    } else if (draft.ask === "toss") {
      [draft.marked, draft.complaint] = [toggled.slice(-view.rules.tossed), ""];
      announce(`For the crib: ${draft.marked.map(cardName).join(" and ") || "nothing yet"}.`);
    } else if (draft.prompt.playable.includes(card)) {
      return this.#director.answer({ cards: [card] });
    } else {
      const why = draft.ask === "play" ? draft.prompt.misfit : draft.prompt.instruction;
      return this.#complain(why, this.#display.felt.cardNode(card));
    }
    this.#director.draw();
  }

  /** A card that is tapped while the table is busy rises at once, and is picked when its turn comes. @param {string} card */
  #pickEarly(card) {
    const { scene } = this.#director;
    if (!scene.held.includes(card)) return this.#director.hurry();
    const { deal } = scene.frame;
    scene.chosen = card;
    this.#director.draw();
    this.#director.hurry(() => scene.frame.deal === deal && !scene.frame.show && this.#pick(card));
  }

  #confirm() {
    const director = this.#director;
    const { scene } = director;
    const { draft, view } = scene;
    if (!draft) return director.hurry();
    if (draft.ask === "cut") return director.answer({ cut: draft.cut });
    if (draft.ask === "go on" || draft.ask === "hand over") return director.answer({});
    if (draft.ask === "over") return view.abandoned ? location.assign("#/") : showResult(scene);
    if (draft.wantsPoints) {
      if (draft.marked.length) return this.#combine({ cards: draft.marked });
      if (draft.points === 0 && draft.prompt.countable.length)
        return dialogs.claimNothing(director);
      if (!draft.pointsArePossible) return this.#complain(draft.complaint);
      return director.answer({ points: draft.points });
    }
    const ready = draft.ask === "toss" ? this.#tossIsReady() : draft.marked.length > 0;
    if (!ready) return this.#complain(draft.prompt.instruction);
    return director.answer({ cards: draft.marked });
  }

  async #hint() {
    const { scene } = this.#director;
    if (!scene.draft?.prompt.can_hint) return;
    await dialogs.hint(this.#director, scene.draft);
    this.#director.draw();
    if (!document.querySelector("dialog[open]")) this.#display.restFocus(scene);
  }
}
