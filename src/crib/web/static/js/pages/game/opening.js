/** What a review opens on: the moments that mattered, and luck and skill. */

import { el } from "../../dom.js";
import { button, buttons, card, fold, list, note, notice, row, section } from "../../kit/kit.js";
import { box, gauge, upright } from "../../report/charts.js";
import { paragraphs, withSuits } from "../parts/hands.js";
import { asSeen, MARKS } from "./steps.js";
import { otherMoves } from "./why.js";

/** @import { LuckAndSkill, ShownStep } from "#answers" */
/** @import { Child } from "../../dom.js" */
/** @import { View } from "./review.js" */

/** @param {string} label @param {number} value From -1, against the player, to 1. @param {string} words @param {string} [line] */
function bar(label, value, words, line) {
  const drawn = box(value > 0 ? "gain" : "loss", [0.5, 0], [0.5 + value / 2, 1]);
  const parts = [el("strong", {}, label), " ", el("span", {}, words)];
  return el("li", {}, parts, gauge(drawn, upright("axis", 0.5)), line && el("small", {}, line));
}

/** @param {LuckAndSkill} summary */
function luckAndSkill({ verdict, bars, shares, notes, graded_against }) {
  const reach = Math.max(10, ...shares.map((part) => Math.abs(part.percent)));
  const picture = bars.map(({ label, value, words }) => bar(label, value, words));
  const figures = shares.map(({ label, percent: share, note: line }) => {
    const side = share ? `${Math.abs(share)}% ${share > 0 ? "for" : "against"}` : "0%";
    return bar(label, share / reach, side, line);
  });
  return card(
    el("p", {}, verdict),
    el("ul", { class: "gauges" }, picture),
    notes.map((words) => note(words)),
    fold(
      "Luck and skill, in figures",
      el("ul", { class: "gauges" }, figures),
      note(graded_against),
    ),
  );
}

/** @param {View} view @param {(step: number) => void} lookAt @param {(step: ShownStep) => Child} playOn */
export function openingView(view, lookAt, playOn) {
  const { steps, moments, summary, mistakes, named } = view.state;
  const drawn = moments.chosen.map(({ step: at, title, words, reason }) => {
    const step = /** @type {ShownStep} */ (steps[at]);
    return el(
      "article",
      { class: "moment sheet stack", "data-key": at },
      el("h3", {}, title, " ", el("small", {}, step.heading)),
      asSeen(step),
      note(withSuits(words)),
      paragraphs([reason]),
      otherMoves(view, step, el("p", {}, step.judgement)),
      buttons(
        playOn(step),
        button("See the deal", () => lookAt(at)),
      ),
    );
  });
  const rows = mistakes.map(({ step, words }) =>
    row({ title: el("span", { class: "mistake" }, withSuits(words)), onclick: () => lookAt(step) }),
  );
  return [
    el("p", {}, el("strong", {}, steps[0]?.heading)),
    moments.remark && notice(moments.remark, drawn.length ? "good" : "info"),
    drawn.length > 0 &&
      section(moments.heading, note(MARKS), el("div", { class: "moments" }, drawn)),
    section("Luck and skill", luckAndSkill(summary)),
    rows.length > drawn.length &&
      card(fold(`All ${named ? `${named}’s` : "your"} mistakes, worst first`, list(rows))),
    button("Go through every deal", () => lookAt(1), { kind: "primary", big: true }),
  ];
}
