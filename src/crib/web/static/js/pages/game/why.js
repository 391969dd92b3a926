/** "Why not this?": the other moves at a step, each with a sentence that is fetched when tapped. */

import { get } from "../../api.js";
import { announce, el } from "../../dom.js";
import { percent, signed } from "../../format.js";
import { badge, button, fold, list, note, row } from "../../kit/kit.js";
import { paragraphs, withSuits } from "../parts/hands.js";

/** @import { Alternative, ShownStep } from "#answers" */
/** @import { Child } from "../../dom.js" */
/** @import { View } from "./review.js" */

/** @param {ShownStep} step @param {string[]} cards */
const keyOf = (step, cards) => `${step.number} ${cards.join(" ")}`;

/** @param {View} view @param {ShownStep} step @param {string[]} cards */
function ask(view, step, cards) {
  const { game, player, asked } = view.state;
  const key = keyOf(step, cards);
  if (key in asked) return;
  const query = { game: String(game), player, move: String(step.number), cards: cards.join(" ") };
  return view.act(async () => {
    const { notice } = await get(`/api/review/why?${new URLSearchParams(query)}`);
    announce(notice);
    return { asked: { ...asked, [key]: notice } };
  });
}

/** The player's own reasons come with the review. Anyone else's is asked for. @param {View} view @param {ShownStep} step */
export function reasonOf(view, step) {
  const reason = step.reason || view.state.asked[keyOf(step, step.made)];
  if (reason) return paragraphs([reason]);
  return (
    step.best.length > 0 && button("Why?", () => ask(view, step, step.made), { kind: "quiet" })
  );
}

/** @param {ShownStep} step @param {Alternative} move */
function figuresOf({ columns }, { win, points, skunks }) {
  const figures = [
    win !== null && `${columns[1]} ${percent(win)}`,
    skunks !== null && `net skunks ${signed(100 * skunks)}%`,
    `${signed(points)} points`,
  ];
  return figures.filter(Boolean).join(", ");
}

/** @param {View} view @param {ShownStep} step @param {Child} [above] */
export function otherMoves(view, step, above) {
  const rows = step.alternatives.map((move) => {
    const { cards, chosen } = move;
    const marks = [
      cards.join() === step.best.join() && badge("best", "gold"),
      chosen && badge("chosen"),
    ];
    const title = [...withSuits(cards.join(" ")), " ", ...marks];
    const answer = view.state.asked[keyOf(step, cards)];
    return el(
      "div",
      {},
      row({ title, line: figuresOf(step, move), onclick: () => ask(view, step, cards) }),
      answer && el("p", { class: "answer" }, withSuits(answer)),
    );
  });
  return fold(
    "Why not another move?",
    above,
    note("Tap a move to see what the coach thinks of it."),
    el("div", { class: "other-moves" }, list(rows)),
    step.position && note(`Position ${step.position}`),
  );
}
