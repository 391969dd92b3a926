/** Turns clicks, taps and keys into moves. */

import { sentence } from "../api.js";
import { cardName } from "../cards.js";
import { ask } from "../dialog.js";
import { announce, byId } from "../dom.js";
import * as dialogs from "./dialogs.js";

/** @import { Director } from "./director.js" */
/** @import { Stage } from "./stage.js" */

/** A second press this soon after a move is a slip of the finger. */
const SLIP_MS = 300;

export class Controls {
  #director;
  #stage;
  #movedAt = Number.NEGATIVE_INFINITY;

  /** @param {Director} director @param {Stage} stage @param {AbortSignal} signal */
  constructor(director, stage, signal) {
    this.#director = director;
    this.#stage = stage;
    stage.root.addEventListener("click", (event) => this.#click(event), { signal });
    stage.tally.input.addEventListener("input", () => this.#typed(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
    const { step, kind } = target.dataset;
    if (step) return this.#step(Number(step));
    if (detail === 2) return;
    if (kind) return void this.#combine({ kind });
    const { main, hint, why, result, felt } = this.#stage;
    const { card, cut } =
      /** @type {HTMLElement | null} */ (target.closest(".piece"))?.dataset ?? {};
    const { turn } = this.#director.scene;
    if (target === hint) void this.#hint();
    else if (target === why) void dialogs.why();
    else if (target === result) void dialogs.result(this.#director);
    else if (card && turn) this.#pick(card);
    else if (cut && turn?.prompt === "cut") {
      turn.cut = Number(cut);
      this.#director.draw();
      this.#confirm();
    } else if (
      target === main ||
      (felt.node.contains(target) && (!turn || turn.prompt === "go on"))
    )
      this.#confirm();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const { input } = this.#stage.tally;
    if (this.#director.scene.turn?.question.count && /^\d$/.test(event.key)) {
      // The digit lands in the box, in place of what was there.
      if (document.activeElement !== input) input.focus();
      return;
    }
    const action = this.#actionFor(event.key.toLowerCase());
    if (action || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action?.();
  }

  /** @param {string} key @returns {(() => unknown) | undefined} */
  #actionFor(key) {
    const { scene } = this.#director;
    const card = scene.deal?.hand[Number(key) - 1];
    if (card) return () => this.#pick(card);
    if (key === "enter" || key === " ") {
      const control = document.activeElement?.closest("a, button");
      const chosen = this.#tossIsReady() || scene.turn?.question.count;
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
        w: () => this.#why(),
        l: () => dialogs.log(scene),
        m: () => byId("open-menu").click(),
        "?": () => dialogs.keys(),
      }),
    ).get(key);
  }

  #why() {
    if (this.#director.scene.entries.some(({ kind }) => kind === "DealEnded")) return dialogs.why();
    return ask("Not yet", ["Ask when this deal is over: the answer would give its cards away."]);
  }

  #typed() {
    const { turn } = this.#director.scene;
    if (!turn?.question.count) return;
    const typed = this.#stage.tally.input.value.normalize("NFKC").trim();
    turn.points = /^\d*$/.test(typed) ? Number(typed) : Number.NaN;
    turn.marked = [];
    turn.complaint = turn.pointsArePossible
      ? ""
      : `Give a number from 0 to ${turn.question.count.most}.`;
    this.#director.draw();
  }

  /** @param {number} step */
  #step(step) {
    const { turn } = this.#director.scene;
    if (!turn?.question.count) return;
    turn.points = Math.min(Math.max((turn.points || 0) + step, 0), turn.question.count.most);
    [turn.marked, turn.complaint] = [[], ""];
    announce(String(turn.points));
    this.#director.draw();
  }

  /** Have one combination checked, and added to the claim. @param {import("./types.js").Move} pick */
  async #combine(pick) {
    const { turn } = this.#director.scene;
    if (turn?.prompt !== "claim") return;
    this.#movedAt = performance.now();
    turn.marked = [];
    try {
      const { words, picked } = await this.#director.send("/api/game/pick", pick);
      if (picked.length !== turn.question.count?.picked.length) turn.gather(picked);
      turn.complaint = words;
    } catch (error) {
      turn.complaint = sentence(error);
    }
    announce(turn.complaint);
    this.#director.draw();
  }

  #tossIsReady() {
    const { turn, state } = this.#director.scene;
    return turn?.prompt === "toss" && turn.marked.length === state.rules.tossed;
  }

  /** @param {number} step */
  #point(step) {
    const { turn } = this.#director.scene;
    if (turn?.prompt === "cut") {
      turn.cut = Math.min(Math.max(turn.cut + step, 1), turn.question.pack);
      announce(`Card ${turn.cut} of ${turn.question.pack}.`);
      return this.#director.draw();
    }
    const cards = [...this.#stage.felt.hand.querySelectorAll("button")].filter(
      (card) => card.ariaDisabled !== "true",
    );
    const at = cards.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    cards.at(at < 0 ? Math.min(step, 0) : (at + step) % cards.length)?.focus();
  }

  /** @param {string} card */
  #pick(card) {
    const { turn, state, deal } = this.#director.scene;
    const counted = turn?.question.count?.cards.includes(card);
    if (!turn || (deal?.spent.includes(card) && !counted)) return;
    if (counted) {
      const others = turn.marked.filter((other) => other !== card);
      turn.marked = turn.marked.includes(card) ? others : [...others, card];
      announce(`Picked: ${turn.marked.map(cardName).join(", ") || "nothing"}.`);
    } else if (turn.prompt === "toss") {
      const marking = !turn.marked.includes(card);
      const others = turn.marked.filter((other) => other !== card);
      turn.marked = marking ? [...others, card].slice(-state.rules.tossed) : others;
      announce(`For the crib: ${turn.marked.map(cardName).join(" and ") || "nothing yet"}.`);
    } else if (turn.question.playable.includes(card)) this.#answer({ cards: [card] });
    else if (turn.prompt === "play") {
      turn.complaint = turn.question.misfit;
      announce(turn.complaint);
    }
    this.#director.draw();
  }

  #confirm() {
    const { turn } = this.#director.scene;
    if (!turn) return this.#slipped() || this.#director.hurry();
    if (turn.prompt === "cut") return this.#answer({ cut: turn.cut });
    if (turn.prompt === "go on" || turn.prompt === "over") return this.#answer({});
    if (turn.question.count) {
      if (turn.marked.length) return this.#combine({ cards: turn.marked });
      return turn.pointsArePossible
        ? this.#answer({ points: turn.points })
        : announce(turn.complaint);
    }
    const ready = turn.prompt === "toss" ? this.#tossIsReady() : turn.marked.length > 0;
    return ready ? this.#answer({ cards: turn.marked }) : announce(turn.question.instruction);
  }

  #slipped() {
    return (
      performance.now() - this.#movedAt <
      Math.min(SLIP_MS, this.#director.scene.state.pace.seconds * 1000)
    );
  }

  /** @param {import("./types.js").Move} move */
  #answer(move) {
    if (this.#slipped()) return;
    this.#movedAt = performance.now();
    this.#director.answer(move);
  }

  async #hint() {
    const { turn } = this.#director.scene;
    if (!turn?.canBeHinted) return;
    await dialogs.hint(this.#director, turn);
    this.#director.draw();
    if (!this.#stage.root.hidden) this.#stage.main.focus();
  }
}
