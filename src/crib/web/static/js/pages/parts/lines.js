/** The lines of a form that is checked as it is filled in. Each has a place for what was found. */

import { el } from "../../dom.js";
import { button, field } from "../../kit/kit.js";

/**
 * A line's name, and what the last check said of it.
 * @typedef {{name: string, words: string, wrong: boolean}} Finding
 */

const RANKS = [..."A23456789", "10", ..."JQK"];
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };

/** @param {Finding} finding */
const typed = ({ name }) => ({
  type: "text",
  autocorrect: "off",
  spellcheck: "false",
  "aria-describedby": `line-${name}`,
});

/**
 * The finding goes last, so that its words never move a key from under a finger.
 * @param {Finding} finding @param {...import("../../dom.js").Child} parts
 */
export function checkedLine({ name, words, wrong }, ...parts) {
  const look = {
    id: `line-${name}`,
    "data-line": name,
    class: wrong ? "finding error" : "finding",
  };
  return el("div", { class: "checked-line", "data-key": name }, parts, el("small", look, words));
}

/** @param {Finding} finding @param {string} label @param {string} value @param {(value: string) => void} change */
export function textLine(finding, label, value, change, type = "text") {
  return checkedLine(finding, field({ label, value, change, ...typed(finding), type }));
}

/** @param {Finding} finding @param {string} legend @param {string[]} labels @param {string[]} values @param {(at: number, value: string) => void} change */
export function figuresLine(finding, legend, labels, values, change) {
  const numeric = { ...typed(finding), inputmode: "numeric", maxlength: 3 };
  const fields = labels.map((label, at) =>
    field({ label, value: values[at] ?? "", change: (value) => change(at, value), ...numeric }),
  );
  const parts = [el("legend", {}, legend), el("div", { class: "in-a-row" }, fields)];
  return checkedLine(finding, el("fieldset", {}, parts));
}

/**
 * @typedef {object} Cards
 * @property {string} label
 * @property {string} value
 * @property {(value: string) => void} change
 * @property {number} most
 * @property {string} [among] The cards to choose from, if not the whole pack.
 * @property {boolean} [forgettable] Whether there is a key for a forgotten card.
 */

/** A pick is a rank, and then a suit if it is remembered. @param {Cards} cards */
function keys({ label, value, change, most, among = "", forgettable }) {
  const picked = value.split(/\s+/).filter(Boolean);
  const held = among.split(/[\s,]+/).filter(Boolean);
  /** @param {string} face @param {string[]} result @param {import("../../dom.js").Attributes} [more] */
  const key = (face, result, more) => button(face, () => change(result.join(" ")), more);
  const adding = (/** @type {string} */ card) => [...picked.slice(0, most - 1), card];
  const suited = (/** @type {string} */ sign) => [
    ...picked.slice(0, -1),
    ...picked.slice(-1).map((last) => last.replace(/[♠♥♦♣cdhs]?$/i, sign)),
  ];
  const fromHand = held.length > most;
  return el(
    "div",
    { class: "card-keys", role: "group", "aria-label": `Pick: ${label}` },
    (fromHand ? held : RANKS).map((card) => key(card, adding(card))),
    Object.entries(fromHand ? {} : SUITS).map(([sign, suit]) =>
      key(sign, suited(sign), { "aria-label": `of ${suit}`, "data-suit": suit }),
    ),
    forgettable && key("?", adding("??"), { "aria-label": "A forgotten card" }),
    key("⌫", picked.slice(0, -1), { "aria-label": "Take off the last card" }),
  );
}

/** Cards, typed or picked. @param {Finding} finding @param {Cards} cards @param {boolean} picking @param {() => void} toggle */
export function cardsLine(finding, cards, picking, toggle) {
  const { label, value, change } = cards;
  const input = field({ label, value, change, ...typed(finding), autocapitalize: "characters" });
  const named = { "aria-expanded": picking, "aria-label": `Pick ${label.toLowerCase()}` };
  const row = el("div", { class: "in-a-row" }, input, button("Pick", toggle, named));
  return checkedLine(finding, row, picking && keys(cards));
}
