/** The controls for a claim or a call: a total, and the combinations that make it up. */

import { el } from "../dom.js";
import { capital } from "./scene.js";

/** @import { Scene, Turn } from "./scene.js" */

/** @param {Turn} turn */
function offer({ prompt, question: { count } }) {
  if (!count) return [];
  if (prompt === "call")
    return [el("p", {}, "Give the points missed to call muggins, or let it pass.")];
  if (!count.cards.length) {
    return Object.entries(count.kinds).map(([kind, name]) =>
      el("button", { "data-kind": kind }, name),
    );
  }
  const found = count.picked.map(({ name, points }) => `${name.replace(/^a /, "")} ${points}`);
  const words =
    capital(found.join(", ")) || "Give the total, or pick the cards of each combination in turn.";
  return [el("p", {}, words)];
}

export class Tally {
  /** @type {HTMLInputElement} */
  input = el("input", {
    "aria-label": "Points",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 2,
    onfocus: () => this.input.select(),
  });
  picks = el("div", { class: "picks", role: "group", "aria-label": "Combinations" });
  total = el(
    "div",
    { class: "total" },
    el("button", { "data-step": -1, "aria-label": "One point fewer" }, "−"),
    this.input,
    el("button", { "data-step": 1, "aria-label": "One point more" }, "+"),
  );
  /** @type {Turn | null} */
  #turn = null;

  /** @param {Scene} scene */
  draw({ turn, state }) {
    const count = turn?.question.count;
    const fresh = turn !== this.#turn;
    this.#turn = turn;
    this.picks.hidden = !state.rules.claims;
    this.total.hidden = !count;
    // The buttons of the play stay as they are, so that one keeps the focus.
    if (fresh || count?.cards.length) this.picks.replaceChildren(...(turn ? offer(turn) : []));
    if (!turn || !count || Number.isNaN(turn.points)) return;
    if (fresh || Number(this.input.value) !== turn.points) {
      this.input.value = String(turn.points);
      if (document.activeElement === this.input) this.input.select();
    }
  }
}
