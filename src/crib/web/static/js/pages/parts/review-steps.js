/** What a review shows at each step: the sum of luck and skill, or a move with every card up. */

import { el } from "../../dom.js";
import { box, gauge, upright } from "./charts.js";
import { face, group, hasSuit, paragraphs, withSuits } from "./hands.js";
import { note, percent, row, signed, table } from "./widgets.js";

/**
 * @typedef {{name: string, held: string[], tossed: string[]}} Holder
 * @typedef {{holders: Holder[], starter: string | null, pile: string[], total: number}} Spread
 * @typedef {{verdict: string, parts: {label: string, percent: number, note: string}[], notes: string[]}} Summary
 */

/**
 * @typedef {object} Step
 * @property {number} deal
 * @property {string} heading
 * @property {number} chance
 * @property {string} percent
 * @property {Spread | null} spread
 * @property {string[]} lines
 * @property {string | null} verdict
 * @property {boolean} own_mistake
 * @property {string} judgement
 * @property {string} reason
 * @property {string[]} columns
 * @property {{cards: string[], win: number, points: number, chosen: boolean}[]} alternatives
 * @property {string} position
 */

/** @param {Step} first @param {Summary} summary */
export function summaryView(first, { verdict, parts, notes }) {
  const isChange = (/** @type {number} */ at) => at > 0 && at < parts.length - 1;
  const reach = Math.max(
    10,
    ...parts.map((part, at) => (isChange(at) ? Math.abs(part.percent) : 0)),
  );
  const rows = parts.map((part, at) => {
    if (!isChange(at)) return row([part.label, `${part.percent}%`], "total");
    const bar = box(
      part.percent > 0 ? "gain" : "loss",
      [0.5, 0],
      [0.5 + part.percent / reach / 2, 1],
    );
    const change = el("div", {}, `${signed(part.percent, 0)}%`, gauge(bar, upright("axis", 0.5)));
    return row([[part.label, el("small", {}, part.note)], change]);
  });
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, first.heading),
    el("p", {}, verdict),
    table("split", ["What moved your chance", "By"], rows),
    notes.map((words) => note(words)),
  );
}

/** @param {Holder} holder @param {string[]} chosen */
function seat({ name, held, tossed }, chosen) {
  const cards = held.map(face);
  for (const card of chosen) cards[held.indexOf(card)]?.classList.add("shining");
  const toss = tossed.length > 0 && group("Tossed", tossed.map(face));
  return el("div", { class: "seat" }, group(name, cards), toss);
}

/** The opponent sits across the table. @param {Spread} spread @param {string[]} chosen */
function baize({ holders, starter, pile, total }, chosen) {
  const [own, ...others] = holders.map((holder) => seat(holder, chosen));
  const count = pile.length > 0 && group(`Count ${total}`, pile.map(face));
  const middle =
    starter && el("div", { class: "seat middle" }, group("Starter", [face(starter)]), count);
  return el("div", { class: "baize" }, others, middle, own);
}

/** @param {Step} step */
function alternatives(step) {
  const rows = step.alternatives.map(({ cards, win, points, chosen }) => {
    const named = [...withSuits(cards.join(" ")), chosen && el("span", { class: "tag" }, "chosen")];
    return row([named, percent(win), signed(points)], chosen ? "marked" : null);
  });
  return table("figures", step.columns, rows);
}

/** @param {Step} step */
export function stepView(step) {
  const words = el(
    "div",
    { class: "commentary" },
    paragraphs(step.lines),
    step.verdict && el("p", { class: `verdict ${step.verdict}` }, step.judgement),
    paragraphs([step.reason]),
    step.alternatives.length > 0 && [
      alternatives(step),
      step.position && note(`Position ${step.position}`),
    ],
  );
  const heading = el("h2", {}, step.heading);
  // A rank with no suit could be in either hand.
  const chosen = step.alternatives.find((each) => each.chosen)?.cards.filter(hasSuit) ?? [];
  return el(
    "section",
    { class: "step" },
    heading,
    step.spread && baize(step.spread, chosen),
    words,
  );
}
