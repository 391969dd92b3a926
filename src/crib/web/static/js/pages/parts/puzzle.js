/** One puzzle, from the question to its marking. */

import { post } from "../../api.js";
import { cardFace, cardName } from "../../cards.js";
import { el } from "../../dom.js";
import { group, paragraphs } from "./hands.js";
import { playOn } from "./start.js";
import { button, field, form, note, Status, THINKING } from "./widgets.js";

/** @import { Beat, ShownPuzzle } from "#answers" */

export class PuzzleView {
  answered = false;
  #helped = false;
  #puzzle;
  #onMarked;
  /** @type {string[]} */
  #picked = [];
  /** @type {Map<string, Element>} */
  #cards = new Map();
  #status = new Status();
  #said = el("div", { role: "status" });
  #points = el("input", { inputmode: "numeric", autocomplete: "off", size: 4, required: true });
  #controls;
  #next;

  /** @param {ShownPuzzle} puzzle @param {(unaided: boolean, progress: string) => void} onMarked @param {() => void} next */
  constructor(puzzle, onMarked, next) {
    this.#puzzle = puzzle;
    this.#onMarked = onMarked;
    this.#next = button("Next puzzle", next, { class: "primary" });
    const { kind, question, position } = puzzle;
    this.#controls = form(
      () => this.#answer(),
      kind === "count" ? field(question, this.#points) : el("p", { class: "question" }, question),
      kind !== "play" && el("button", { class: "primary" }, kind === "toss" ? "Toss" : "Answer"),
      button("Hint", () => this.hint()),
      button("Skip", next),
    );
    this.heading = el("h2", { tabindex: -1 }, puzzle.title);
    const situation = el("div", { class: "situation" }, paragraphs(puzzle.situation));
    const replies = [this.#status.node, this.#said, position && playOn({ position })];
    const words = el("div", { class: "commentary" }, this.#controls, replies);
    const parts = [this.heading, situation, this.#baize(), words];
    this.node = el("section", { class: `step ${kind}-puzzle` }, parts);
  }

  /** Choose a card by its place in the hand. @param {number} at */
  pick(at) {
    const { hand, choices, kind } = this.#puzzle;
    const code = hand[at];
    if (!code || this.answered || !choices.includes(code)) return;
    const others = this.#picked.filter((each) => each !== code);
    if (kind === "play") {
      this.#mark([code]);
      this.#answer();
    } else {
      this.#mark(others.length < this.#picked.length ? others : [...others.slice(-1), code]);
      if (this.#picked.length === 2) this.#controls.querySelector("button")?.focus();
    }
  }

  hint() {
    if (this.answered) return;
    void this.#status.run(async () => {
      const { best, lines } = await post("/api/practice/hint", { id: this.#puzzle.id });
      this.#helped = true;
      if (Array.isArray(best)) this.#mark(best);
      else this.#points.value = String(best);
      this.#said.replaceChildren(...paragraphs(lines));
    }, THINKING);
  }

  #baize() {
    const { hand, choices, kind, starter, pile, total } = this.#puzzle;
    for (const [at, code] of hand.entries()) {
      const state = { disabled: !choices.includes(code) };
      const pick = () =>
        el("button", { class: "pick", onclick: () => this.pick(at), ...state }, cardFace(code));
      this.#cards.set(code, kind === "count" ? cardFace(code) : pick());
    }
    this.#mark([]);
    const held = group(this.#puzzle.crib ? "Crib" : "Your hand", [...this.#cards.values()]);
    if (!starter) return el("div", { class: "baize" }, held);
    const turned = cardFace(starter);
    this.#cards.set(starter, turned);
    const beside = kind === "count" ? held : group(`Count ${total}`, pile.map(cardFace));
    const top = el("div", { class: "seat middle" }, group("Starter", [turned]), beside);
    return el("div", { class: "baize" }, top, kind === "play" && held);
  }

  /** @param {string[]} codes */
  #mark(codes) {
    this.#picked = codes;
    for (const [code, card] of this.#cards) {
      if (card instanceof HTMLButtonElement)
        card.setAttribute("aria-pressed", String(codes.includes(code)));
    }
  }

  /** @param {string[]} codes */
  #light(codes) {
    for (const [code, card] of this.#cards) card.classList.toggle("shining", codes.includes(code));
  }

  #answer() {
    const { id, kind } = this.#puzzle;
    void this.#status.run(async () => {
      if (kind === "toss" && this.#picked.length < 2) return "Choose two cards first.";
      const answer = kind === "count" ? this.#points.value : this.#picked.join(" ");
      const { right, best, lines, beats, progress } = await post("/api/practice/answer", {
        id,
        answer,
        helped: this.#helped,
      });
      this.answered = true;
      this.#onMarked(right && !this.#helped, progress);
      if (Array.isArray(best)) this.#light(best);
      const told = paragraphs(lines);
      told[0]?.classList.add("verdict", right ? "best" : "mistake");
      this.#said.replaceChildren(...told, ...this.#counting(beats));
      this.#controls.remove();
      this.#said.after(el("p", {}, this.#next));
      this.#next.focus();
    }, THINKING);
  }

  /** Each part of a count, to press and see its cards. @param {Beat[]} beats */
  #counting(beats) {
    if (this.#puzzle.kind !== "count") return [note("The best choice is ringed in gold.")];
    const buttons = beats.map(({ words, cards }) => {
      const light = () => this.#light(cards);
      const named = { "aria-label": `${words}: ${cards.map(cardName).join(", ")}` };
      return button(words, light, { onfocus: light, onpointerenter: light, ...named });
    });
    return [note("Press a part to see its cards."), el("div", { class: "row" }, buttons)];
  }
}
