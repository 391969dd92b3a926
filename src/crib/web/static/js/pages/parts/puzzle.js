/** The cards of a puzzle. */

import { post, sentence } from "../../api.js";
import { cardName } from "../../cards.js";
import { el } from "../../dom.js";
import { button, buttons, note } from "../../kit/kit.js";
import { toast } from "../../kit/toast.js";
import { showOtherMoves, WHY_NOT } from "../../why-not.js";
import { face, group, markedFace } from "./hands.js";

/** @import { Beat, Marking, ShownPuzzle } from "#answers" */

/**
 * @param {{puzzle: ShownPuzzle, picked: string[], gold: string[], marked: Marking | null}} state
 * @param {(code: string) => void} pick
 */
export function puzzleCards({ puzzle, picked, gold, marked }, pick) {
  const { hand, choices, kind, starter, pile, total, crib } = puzzle;
  /** @param {string} code */
  const shown = (code) =>
    markedFace(code, { best: gold.includes(code), chosen: picked.includes(code) });
  /** @param {string} code */
  function pickable(code) {
    const state = { disabled: !choices.includes(code), "aria-pressed": picked.includes(code) };
    return el("button", { class: "pick", onclick: () => pick(code), ...state }, shown(code));
  }
  const held = group(crib ? "Crib" : "Your hand", hand.map(kind === "count" ? shown : pickable));
  const beside = kind === "count" ? held : group(`Count ${total}`, pile.map(face));
  const key = picked.length ? "Gold is best. Your choice is raised." : "Gold is best.";
  return el(
    "div",
    { class: `study-felt ${kind}-puzzle` },
    starter && el("div", { class: "study-row" }, group("Starter", [shown(starter)]), beside),
    kind !== "count" && held,
    kind !== "count" && marked && el("p", {}, key),
    kind !== "count" && marked && button(WHY_NOT, () => otherAnswers(puzzle.id)),
  );
}

/** @param {string} id */
function otherAnswers(id) {
  return post("/api/analyser/puzzle", { id }).then(
    ({ others }) => showOtherMoves(others),
    (error) => toast(sentence(error)),
  );
}

/** Each part of a count, to press and see its cards. @param {Beat[]} beats @param {(cards: string[]) => void} light */
export function countParts(beats, light) {
  const parts = beats.map(({ words, cards }) => {
    const named = { "aria-label": `${words}: ${cards.map(cardName).join(", ")}` };
    return button(words, () => light(cards), named);
  });
  return [note("Press a part to see its cards."), buttons(parts)];
}
