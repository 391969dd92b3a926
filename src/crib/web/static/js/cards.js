/** The pack, drawn on a 100 by 140 card. A code is a rank and a suit: "5H", "TS". */

import { court } from "./courts.js";
import { el, svg } from "./dom.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const SHAPES = {
  C: "M-1 3.6A4.9 4.9 0 1 1-3.6-2.6A4.9 4.9 0 1 1 3.6-2.6A4.9 4.9 0 1 1 1 3.6Q1.2 8.4 3.8 10.5H-3.8Q-1.2 8.4-1 3.6Z",
  D: "M0-11Q3.6-5 8.4 0Q3.6 5 0 11Q-3.6 5-8.4 0Q-3.6-5 0-11Z",
  H: "M0 10C-3 5-10 1-10-4.2C-10-11.4-1.4-11.6 0-5.6C1.4-11.6 10-11.4 10-4.2C10 1 3 5 0 10Z",
  S: "M0-11C3-6 9.6-2.6 9.6 2.2C9.6 7.6 3 8 1 4.4Q1.2 8.6 3.8 10.5H-3.8Q-1.2 8.6-1 4.4C-3 8-9.6 7.6-9.6 2.2C-9.6-2.6-3-6 0-11Z",
};

/** The heights of each rank's pairs of pips, and of its pips down the middle. */
/** @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[29, 56, 84, 111], [70]],
  T: [
    [29, 56, 84, 111],
    [42.5, 97.5],
  ],
};

const UPSIDE_DOWN = "rotate(180 50 70)";

/** "queen of hearts". @param {string} code */
export function cardName(code) {
  const rank = code.charAt(0);
  return `${RANKS[rank] ?? rank} of ${SUITS[code.slice(-1)]}`;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, turn = 0) {
  return svg("path", {
    d: SHAPES[suit],
    transform: `translate(${x} ${y}) scale(${size}) rotate(${turn})`,
  });
}

/** @param {string} rank @param {number} x @param {number} y @param {number} size */
function index(rank, x, y, size) {
  const narrowed =
    rank === "T" ? { textLength: size * 0.92, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, ...narrowed }, rank === "T" ? "10" : rank);
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  const pips = PIPS[rank];
  if (!pips) return [court(rank), svg("g", { transform: UPSIDE_DOWN }, court(rank))];
  const column = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(suit, x, y, 0.84, y > 70 ? 180 : 0));
  return [...column(37, pips[0]), ...column(63, pips[0]), ...column(50, pips[1])];
}

/** @param {string} kind @param {string} name @param {SVGElement[]} parts */
function card(kind, name, ...parts) {
  return svg(
    "svg",
    {
      class: `card ${kind}`,
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": name,
      fill: "currentColor",
    },
    svg("rect", { class: "stock", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    parts,
  );
}

/** Both decks are drawn, and the style sheet shows one. @param {string} code */
export function cardFace(code) {
  const rank = code.startsWith("10") ? "T" : code.charAt(0);
  const suit = code.slice(-1);
  const corner = () => [index(rank, 14.5, 26, 25), pip(suit, 14, 40, 0.78)];
  const standard = [
    ...middle(rank, suit),
    ...corner(),
    svg("g", { transform: UPSIDE_DOWN }, corner()),
  ];
  const large = [index(rank, 29, 50, 54), pip(suit, 78, 28, 1.2), pip(suit, 50, 97, 3)];
  return card(
    `suit-${suit}`,
    cardName(rank + suit),
    svg("g", { class: "standard-face" }, standard),
    svg("g", { class: "large-face" }, large),
  );
}

/** A rank over a pip, which can be read at the size of a word. @param {string} code */
export function smallCard(code) {
  const suit = code.slice(-1);
  const sign = svg("svg", { viewBox: "-12 -12 24 24", fill: "currentColor" }, pip(suit, 0, 0, 1));
  const named = { class: `small-card suit-${suit}`, role: "img", "aria-label": cardName(code) };
  return el("span", named, code.charAt(0).replace("T", "10"), sign);
}

export function cardBack() {
  let lattice = "";
  for (let y = 20; y <= 120; y += 20) {
    for (let x = 20; x <= 80; x += 15) lattice += `M${x} ${y - 10}l7.5 10-7.5 10-7.5-10z`;
  }
  return card(
    "back",
    "a card, face down",
    svg("rect", { x: 6, y: 6, width: 88, height: 128, rx: 4, fill: "#8a2530" }),
    svg("path", { d: lattice, fill: "#9f3540", stroke: "#d9a866", "stroke-width": 0.7 }),
    svg("circle", { cx: 50, cy: 70, r: 19, fill: "#8a2530", stroke: "#f0d9a4", "stroke-width": 2 }),
    svg("path", { d: "M50 56l4 10 10 4-10 4-4 10-4-10-10-4 10-4z", fill: "#f0d9a4" }),
  );
}
