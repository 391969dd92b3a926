/** Cards in rows and in sentences. */

import { cardFace, cardName } from "../../cards.js";
import { el } from "../../dom.js";

const SIGNS = new Map(Object.entries({ C: "♣", D: "♦", H: "♥", S: "♠" }));
const CARD = /\b((?:10|[2-9ATJQK])[CDHS])\b/;

/** A card as a word, such as 10♥, which a screen reader gives in full. @param {string} name */
export function cardWord(name) {
  const code = name.replace("10", "T");
  const suit = code.slice(-1);
  const shown = code.slice(0, -1).replace("T", "10") + SIGNS.get(suit);
  return el(
    "span",
    { class: `card-word of-${suit}`, role: "img", "aria-label": cardName(code) },
    shown,
  );
}

/** Text with its cards' suits drawn. @param {string} text */
export function withSuits(text) {
  return text.split(CARD).map((part, at) => (at % 2 ? cardWord(part) : part));
}

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.filter(Boolean).map((line) => el("p", {}, withSuits(line)));
}

/** @param {string} name */
const hasSuit = (name) => CARD.test(name);

/** A game from a real table may lack a card's suit, or the whole card. @param {string} name */
export function face(name) {
  if (hasSuit(name)) return cardFace(name);
  const label = name === "?" ? "a card that nobody saw" : `${name}, of no known suit`;
  return el("span", { class: "card unknown", role: "img", "aria-label": label }, name);
}

/**
 * A card in a judged choice. A gold ring has one meaning on every page: this is the best move (or,
 * in a count, these cards score). What the player chose is raised, and never gold for that.
 * @param {string} name @param {{best?: boolean, chosen?: boolean}} marks
 */
export function markedFace(name, { best = false, chosen = false }) {
  const card = face(name);
  card.classList.toggle("shining", best);
  card.classList.toggle("raised", chosen);
  return card;
}

/** Some cards under a caption. @param {string} caption @param {Element[]} cards */
export function group(caption, cards) {
  const laid = el("div", { class: "laid" }, cards);
  return el("figure", { class: "cards" }, el("figcaption", {}, caption), laid);
}
