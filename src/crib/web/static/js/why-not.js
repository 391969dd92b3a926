/** A reason with its figures folded away, and "why not this?" of other moves. Nothing here moves a card. */

import { ask } from "./dialog.js";
import { el } from "./dom.js";
import { fold, note } from "./kit/kit.js";
import { withPips } from "./table/words.js";

/** @import { WhyNot } from "#answers" */

export const WHY_NOT = "Why not another move?";

/** @param {string | undefined} figures */
export function theFigures(figures) {
  return figures ? fold("The figures", note(withPips(figures))) : null;
}

/** @param {WhyNot} move */
function question({ cards }) {
  return withPips(`Why not ${cards.map((code) => code.replace("T", "10")).join(" and ")}?`);
}

/** @param {WhyNot} move */
function answer({ words, figures }) {
  return [el("p", {}, withPips(words)), theFigures(figures)];
}

/** Show the answer for one move. @param {WhyNot} move */
export function showWhyNot(move) {
  return ask(question(move), answer(move));
}

/** Show the question for each move, which opens on its answer. @param {WhyNot[]} moves */
export function showOtherMoves(moves) {
  const folds = moves.map((move) => fold(question(move), ...answer(move)));
  return ask(WHY_NOT, moves.length ? folds : ["There is no other move."]);
}
