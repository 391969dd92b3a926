/** A step of a review: a move with every card up. */

import { el } from "../../dom.js";
import { card, notice } from "../../kit/kit.js";
import { cardGroup } from "../../report/tables.js";
import { face, markedFace, paragraphs } from "../parts/hands.js";
import { otherMoves, reasonOf } from "./why.js";

/** @import { Holder, ShownStep, Spread } from "#answers" */
/** @import { View } from "./review.js" */

export const MARKS = "The move made is raised. The best is ringed in gold.";
/** @type {Record<string, "gold" | "good" | "bad">} */
const TONES = { best: "gold", good: "good", mistake: "bad", blunder: "bad" };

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

/** The starter and the count. @param {Spread} spread */
function middle({ starter, pile, total }) {
  if (!starter) return null;
  const count = pile.length > 0 && cardGroup(`Count ${total}`, pile.map(face));
  return el("div", { class: "open-seat middle" }, cardGroup("Starter", [face(starter)]), count);
}

/** One of the player's choices, with only the cards that they could see. @param {ShownStep} step */
export function asSeen(step) {
  const own = step.spread?.holders[0];
  if (!step.spread || !own) return null;
  const hand = seat({ ...own, tossed: [] }, step);
  return el("div", { class: "face-up whole-table" }, middle(step.spread), hand);
}

/** The others sit across the table. @param {ShownStep} step */
function baize(step) {
  if (!step.spread) return null;
  const { holders, chooser } = step.spread;
  const [own, ...others] = holders.map((each, at) => seat(each, at === chooser && step));
  const key = step.best.length > 0 && MARKS;
  const look = holders.length === 4 ? "face-up whole-table of-four" : "face-up whole-table";
  return el("div", { class: look }, others, middle(step.spread), own, key && el("p", {}, key));
}

/** @param {View} view @param {ShownStep} step @param {import("../../dom.js").Child} playOn */
export function stepView(view, step, playOn) {
  const words = card(
    step.verdict && notice(el("strong", {}, step.judgement), TONES[step.verdict]),
    paragraphs(step.lines),
    reasonOf(view, step),
    step.alternatives.length > 0 && otherMoves(view, step),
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
