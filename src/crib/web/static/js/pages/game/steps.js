/** What a review shows at each step: the sum of luck and skill, or a move with every card up. */

import { el } from "../../dom.js";
import { percent, signed } from "../../format.js";
import { badge, card, fold, list, note, notice, row, section } from "../../kit/kit.js";
import { box, gauge, upright } from "../../report/charts.js";
import { cardGroup, grid } from "../../report/tables.js";
import { face, markedFace, paragraphs, withSuits } from "../parts/hands.js";

/** @import { Holder, ShownReview, ShownStep } from "#answers" */

/** @type {Record<string, "gold" | "good" | "bad">} */
const TONES = { best: "gold", good: "good", mistake: "bad", blunder: "bad" };

/** @param {ShownReview} review */
function luckAndSkill({ summary: { shares } }) {
  const reach = Math.max(10, ...shares.map((part) => Math.abs(part.percent)));
  const rows = shares.map(({ label, percent: share, note: words }) => {
    const bar = box(share > 0 ? "gain" : "loss", [0.5, 0], [0.5 + share / reach / 2, 1]);
    const side = share ? `${Math.abs(share)}% ${share > 0 ? "for" : "against"}` : "0%";
    const parts = [el("strong", {}, label), " ", el("span", {}, side)];
    return el("li", {}, parts, gauge(bar, upright("axis", 0.5)), el("small", {}, words));
  });
  return el("ul", { class: "gauges" }, rows);
}

/** @param {ShownReview} review @param {(step: number) => void} go */
export function summaryView(review, go) {
  const { steps, summary, mistakes, named } = review;
  const rows = mistakes.map(({ step, words }) =>
    row({ title: el("span", { class: "mistake" }, withSuits(words)), onclick: () => go(step) }),
  );
  return [
    card(
      el("h2", {}, steps[0]?.heading),
      el("p", {}, summary.verdict),
      summary.notes.map((words) => note(words)),
      fold("Luck and skill, in figures", luckAndSkill(review)),
    ),
    rows.length
      ? section(`${named ? `${named}’s` : "Your"} mistakes, worst first`, list(rows))
      : notice(`${named || "You"} made no mistakes.`, "good"),
  ];
}

/** The places in a hand of some cards. A rank with no suit may be there twice. @param {string[]} held @param {string[]} cards */
function placesOf(held, cards) {
  /** @type {number[]} */
  const places = [];
  for (const wanted of cards)
    places.push(held.findIndex((each, at) => each === wanted && !places.includes(at)));
  return places;
}

/** @param {Holder} holder @param {ShownStep | false} choice The step, if it is theirs to choose. */
function seat({ name, held, tossed }, choice) {
  const [best, made] = choice ? [placesOf(held, choice.best), placesOf(held, choice.made)] : [];
  const cards = held.map((each, at) =>
    markedFace(each, { best: best?.includes(at), chosen: made?.includes(at) }),
  );
  const toss = tossed.length > 0 && cardGroup("Tossed", tossed.map(face));
  return el("div", { class: "open-seat" }, cardGroup(name, cards), toss);
}

/** The others sit across the table. @param {ShownStep} step */
function baize(step) {
  if (!step.spread) return null;
  const { holders, starter, pile, total, chooser } = step.spread;
  const [own, ...others] = holders.map((each, at) => seat(each, at === chooser && step));
  const count = pile.length > 0 && cardGroup(`Count ${total}`, pile.map(face));
  const middle =
    starter &&
    el("div", { class: "open-seat middle" }, cardGroup("Starter", [face(starter)]), count);
  const key = step.best.length > 0 && "The move made is raised. The best is ringed in gold.";
  const look = holders.length === 4 ? "face-up whole-table of-four" : "face-up whole-table";
  return el("div", { class: look }, others, middle, own, key && el("p", {}, key));
}

/** @param {ShownStep} step */
function alternatives(step) {
  const rows = step.alternatives.map(({ cards, win, points, chosen, skunks }) => {
    const best = cards.join() === step.best.join();
    const marks = [best && badge("best", "gold"), chosen && badge("chosen")];
    const net = skunks === null ? [] : [`${signed(100 * skunks)}%`];
    const chance = win === null ? "?" : percent(win);
    return [[...withSuits(cards.join(" ")), " ", ...marks], chance, ...net, signed(points)];
  });
  const position = step.position && note(`Position ${step.position}`);
  return fold("The other choices", grid(step.columns, rows, [1, 2, 3]), position);
}

/** @param {ShownStep} step @param {import("../../dom.js").Child} playOn */
export function stepView(step, playOn) {
  const words = card(
    step.verdict && notice(el("strong", {}, step.judgement), TONES[step.verdict]),
    paragraphs([...step.lines, step.reason]),
    step.alternatives.length > 0 && alternatives(step),
    playOn,
  );
  const heading = el("h2", {}, step.heading);
  return el("section", { class: "review-step stack" }, heading, baize(step), words);
}

/** A mistake in brief: what was chosen beside what was best. @param {ShownStep} step */
export function moment({ heading, kind, made, best, judgement }) {
  const ringed = best.map((each) => markedFace(each, { best: true }));
  const [done, better] = kind === "Toss" ? ["Tossed", "Best toss"] : ["Played", "Best play"];
  const groups = [cardGroup(done, made.map(face)), cardGroup(better, ringed)];
  return [
    el("small", {}, heading),
    el("div", { class: "face-up side-by-side" }, groups),
    el("p", {}, judgement),
  ];
}
