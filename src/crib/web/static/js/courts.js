/** The court cards: the top half of each figure, as shapes and their fills from back to front. */

import { svg } from "./dom.js";

const GOLD = "#e9b63f";
const SKIN = "#fbdfc0";
const BLUE = "#2c4f8c";
const WHITE = "#fffdf6";
const SUIT = "currentColor";
const LINE = "none";

/** @typedef {[string, string]} Shape */

/** @type {Shape[]} */
const ROBE = [
  ["M26 70V62Q28 54 42 51H58Q72 54 74 62V70Z", SUIT],
  ["M39 52L45 70H55L61 52Z", BLUE],
  ["M35 53.5L41 70H45L39 52ZM65 53.5L59 70H55L61 52Z", GOLD],
  ["M50 63l2.5 3.5-2.5 3.5-2.5-3.5z", GOLD],
];
/** @type {Shape[]} */
const FACE = [
  ["M41 28H59V39Q59 49 50 50Q41 49 41 39Z", SKIN],
  ["M43.5 33.5q2-1.5 4 0M52.5 33.5q2-1.5 4 0M50 36l-1.2 4.5h2", LINE],
  ["M45 36a.7 .7 0 1 0 0-.1M53.6 36a.7 .7 0 1 0 0-.1", "#23201c"],
];

/** @type {Record<string, Shape[]>} */
const FIGURES = {
  K: [
    ...ROBE,
    ["M40 27Q35 38 36 47Q40 51 44 47H56Q60 51 64 47Q65 38 60 27Z", "#d8d4ca"],
    ...FACE,
    ["M41 40Q45 44 50 42Q55 44 59 40Q60 53 50 60Q40 53 41 40Z", WHITE],
    ["M44 46Q48 46 50 43Q52 46 56 46M47 50v4M53 50v4M50 49v7", LINE],
    ["M39 28L36 14L44 21L50 12L56 21L64 14L61 28Z", GOLD],
    ["M39 25.5H61V29.5H39Z", SUIT],
    ["M68 58V30L70 25L72 30V58Z", "#dfe5ec"],
    ["M66 56H74V59H71.5V66H68.5V59H66Z", GOLD],
  ],
  Q: [
    ["M41 26Q33 34 35 44Q31 52 37 57H63Q69 52 65 44Q67 34 59 26Z", "#a85a2a"],
    ...ROBE,
    ["M46 47V51L42 52Q50 63 58 52L54 51V47Z", SKIN],
    ...FACE,
    ["M40 35Q40 26 50 26Q60 26 60 35Q54 32 50 28Q46 32 40 35Z", "#a85a2a"],
    ["M47.5 44.2Q50 43 52.5 44.2Q50 46.8 47.5 44.2Z", "#c4161c"],
    ["M41 27L38 17Q44 23 45.5 17L50 13L54.5 17Q56 23 62 17L59 27Q50 24 41 27Z", GOLD],
    ["M50 18l2 3-2 3-2-3z", SUIT],
    ["M69 66Q68 57 69.5 49", LINE],
    ["M69.5 50Q64 48 65.5 41L68 43.5L69.5 39L71 43.5L73.5 41Q75 48 69.5 50Z", GOLD],
  ],
  J: [
    ...ROBE,
    ["M40 27Q35 38 37 45Q40 48 43 45H57Q60 48 63 45Q65 38 60 27Z", GOLD],
    ["M45 47L39 52L45 58L50 53L55 58L61 52L55 47Z", WHITE],
    ...FACE,
    ["M47 44.5Q50 46.2 53 44.5", LINE],
    ["M55 23Q59 11 72 13Q69 23 55 23Z", WHITE],
    ["M39 29Q31 24 39 20Q50 15 60 21Q66 25 61 29Z", SUIT],
    ["M39 26.5H61V30H39Z", BLUE],
    ["M69 70V38H71V70Z", "#a85a2a"],
    ["M70 27L73 35L70 40L67 35Z", "#dfe5ec"],
  ],
};

/** @param {string} rank "J", "Q" or "K". */
export function court(rank) {
  const shapes = /** @type {Shape[]} */ ([
    ["M26 70V10H74V70", "#f8eed2"],
    ...(FIGURES[rank] ?? []),
  ]);
  return svg(
    "g",
    {
      stroke: "#3a3226",
      "stroke-width": 0.7,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    shapes.map(([d, fill]) => svg("path", { d, fill })),
  );
}
