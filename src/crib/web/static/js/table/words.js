/** The server's sentences name cards as "10H". These show them with a pip, or say them in full. */

import { cardName } from "../cards.js";
import { announce } from "../dom.js";

const CARD = /\b(?:10|[2-9AJQK])[CDHS]\b/g;
/** @type {Record<string, string>} */
const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const NOT_AS_EMOJI = "\uFE0E";

/** @param {string} text */
export function withPips(text) {
  return text.replace(CARD, (card) => card.slice(0, -1) + PIPS[card.slice(-1)] + NOT_AS_EMOJI);
}

/** @param {string[]} lines */
export function speak(...lines) {
  const text = lines.filter(Boolean).join(" ");
  if (text) announce(text.replace(CARD, (card) => cardName(card.replace("10", "T"))));
}
