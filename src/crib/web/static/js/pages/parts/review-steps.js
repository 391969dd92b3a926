/** What a review shows at each step: the sum of luck and skill, or a move with every card up. */

import { el } from "../../dom.js";
import { box, gauge, upright } from "./charts.js";
import { face, group, hasSuit, paragraphs, withSuits } from "./hands.js";
import { grid, note, percent, signed, ways } from "./widgets.js";

/** @import { Holder, LuckAndSkill, Mistake, ShownStep, Spread } from "#answers" */

/** @param {Mistake[]} mistakes @param {(step: number) => void} go @param {string} named The player, if the reader is not. */
export function mistakesView(mistakes, go, named) {
  const buttons = mistakes.map(({ step, words }) =>
    el("button", { type: "button", onclick: () => go(step) }, el("span", {}, withSuits(words))),
  );
  if (!buttons.length) return [note(`${named || "You"} made no mistakes.`)];
  return [el("h3", {}, `${named ? `${named}’s` : "Your"} mistakes, worst first`), ways(buttons)];
}

/** @param {ShownStep} first @param {LuckAndSkill} summary @param {HTMLElement[]} mistakes */
export function summaryView(first, { verdict, shares, notes }, mistakes) {
  const reach = Math.max(10, ...shares.map((part) => Math.abs(part.percent)));
  const rows = shares.map(({ label, percent: share, note: words }) => {
    const bar = box(share > 0 ? "gain" : "loss", [0.5, 0], [0.5 + share / reach / 2, 1]);
    const side = share ? `${Math.abs(share)}% ${share > 0 ? "for" : "against"}` : "0%";
    return [[label, el("small", {}, words)], el("div", {}, side, gauge(bar, upright("axis", 0.5)))];
  });
  return el(
    "section",
    { class: "panel split" },
    el("h2", {}, first.heading),
    el("p", {}, verdict),
    grid(["What moved the chance", "Its share"], rows),
    notes.map((words) => note(words)),
    mistakes,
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

/** @param {ShownStep} step */
function alternatives(step) {
  const rows = step.alternatives.map(({ cards, win, points, chosen, skunks }) => {
    const named = [...withSuits(cards.join(" ")), chosen && el("span", { class: "tag" }, "chosen")];
    const net = skunks === null ? [] : [`${signed(100 * skunks)}%`];
    return [named, win === null ? "?" : percent(win), ...net, signed(points)];
  });
  const made = step.alternatives.findIndex(({ chosen }) => chosen);
  return grid(step.columns, rows, [1, 2, 3], made);
}

/** @param {ShownStep} step */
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
  const cards = step.spread && baize(step.spread, chosen);
  return el("section", { class: "step" }, heading, cards, words);
}
