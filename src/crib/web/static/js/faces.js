/**
 * A face for everyone at the table: `face("club", "computer")`, or `face("Ann", "person")`.
 *
 * It is 2.75rem across, unless `--face` is set on it or above it. A screen reader passes over it,
 * so put the name beside it.
 */

import { svg } from "./dom.js";

const INK = "#2a2420";
const CREAM = "#fffaf0";
const GOLD = "#f6c445";
const RED = "#c8372d";
/** White can be read on each. */
const COLOURS = ["#1f5fae", "#a8402c", "#6b3fa0", "#14706e", "#8a5a12", "#a3306b", "#44661c"];

/** @param {string} d @param {string} fill */
const shape = (d, fill) => svg("path", { d, fill });
/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
/** @param {string} d */
const line = (d, stroke = INK, width = 2) =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round" });
/** Two of something, either side of the middle. @param {() => SVGElement[]} left */
const pair = (left) => [...left(), svg("g", { transform: "matrix(-1 0 0 1 64 0)" }, left())];
/** @param {number} x @param {number} y */
const eye = (x, y, r = 3) => [dot(x, y, r, INK), dot(x + r / 3, y - r / 3, r / 3, CREAM)];

/** Each is drawn in a circle 64 across. @type {Record<string, () => SVGElement[]>} */
const DRAWINGS = {
  // A chick, still in its shell.
  novice: () => [
    dot(32, 32, 32, "#9fd3ea"),
    line("M32 16q-1-6-6-7M32 16q1-7 6-8", "#f2b72c", 3),
    dot(32, 34, 20, "#ffdb4d"),
    ...pair(() => [...eye(24, 30), dot(18.5, 37, 3.2, "#ffab70")]),
    shape("M26.5 36L32 32.5 37.5 36 32 41.5z", "#ea7317"),
    shape("M11 42l7 6 7-4 7 6 7-6 7 4 7-6a21 19 0 0 1-42 0", CREAM),
  ],
  // A badger in a bow tie.
  classic: () => [
    dot(32, 32, 32, "#d9a066"),
    ...pair(() => [dot(15, 17, 6.5, CREAM), dot(15, 17, 4.2, INK)]),
    shape("M32 11c14 0 23 11 23 23 0 9-14 17-23 17S9 43 9 34c0-12 9-23 23-23", CREAM),
    ...pair(() => [
      shape("M26 11.7q3 16 2 28-4 4-9 1-6-10-2-24.5 4-3.3 9-4.5", INK),
      dot(22.5, 30, 3.8, CREAM),
      dot(23, 30.3, 2.2, INK),
      shape("M32 55l-10-5v10z", RED),
    ]),
    shape("M27 42q5-3 10 0-1 5-5 5t-5-5", INK),
    dot(32, 55, 2.6, "#8f211a"),
  ],
  // A fox in a card player's eyeshade.
  club: () => [
    dot(32, 32, 32, "#cfe3b4"),
    ...pair(() => [shape("M12 30L14 7l16 11z", "#e2702a"), shape("M16 22l1-10 8 6z", INK)]),
    shape("M32 15c13 0 20 8 24 23L32 57 8 38c4-15 11-23 24-23", "#e2702a"),
    ...pair(() => [shape("M8 38q19-3 24.2 14v5Q17 52 8 38", CREAM), ...eye(23, 35.5, 2.8)]),
    shape("M14 22q18-6 36 0l4 8q-22-4-44 0z", "#17603f"),
    line("M15 22q17-5 34 0", CREAM, 1.6),
    dot(32, 51, 3.8, INK),
  ],
  // An owl in gold spectacles.
  expert: () => [
    dot(32, 32, 32, "#33477a"),
    shape("M12 10l12 6q8-2 16 0l12-6-1 12q8 18-3 30-16 14-32 0-11-12-3-30z", "#96683f"),
    shape("M20 54q12-18 24 0-12 8-24 0", "#ecd9b4"),
    ...pair(() => [dot(22, 32, 10.5, GOLD), dot(22, 32, 8.2, CREAM), ...eye(23, 32.5, 4.4)]),
    line("M14 19l15 5M50 19l-15 5", "#4b3018", 3),
    shape("M28 39l4-3 4 3-4 8z", "#f08c1e"),
  ],
  // A frog in a jester's cap, with an eye on each side of the room.
  random: () => [
    dot(32, 32, 32, "#dcc6f2"),
    shape("M32 28H20q0-11-9-9 12-14 21 3z", RED),
    shape("M32 28h12q0-11 9-9-12-14-21 3z", "#6b3fa0"),
    shape("M25 28l7-21 7 21z", "#e99a1c"),
    ...pair(() => [dot(10.5, 20, 3, GOLD), dot(21, 31, 8.5, "#62b04a")]),
    shape("M9 43c0-20 46-20 46 0 0 18-46 18-46 0", "#62b04a"),
    ...pair(() => [dot(21, 31, 6, CREAM)]),
    ...eye(19, 29.5),
    ...eye(45, 32.5),
    shape("M32 49h8v3a4 4 0 0 1-8 0z", "#ef6f84"),
    line("M18 44q14 10 28 0", INK, 2.4),
  ],
};

/** For any other program, such as somebody's bot. */
const robot = () => [
  dot(32, 32, 32, "#55707d"),
  line("M32 20v-8", CREAM),
  dot(32, 11, 3.5, GOLD),
  shape("M20 19h24q7 0 7 7v18q0 7-7 7H20q-7 0-7-7V26q0-7 7-7", "#dfe7ea"),
  ...pair(() => eye(24, 32, 4)),
  line("M24 42q8 5 16 0"),
];

/** @param {string} name */
function initial(name) {
  const letters = [...name.trim()];
  const sum = letters.reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  const place = { x: 32, y: 44, "text-anchor": "middle", "font-size": 34, fill: "#fff" };
  return [
    dot(32, 32, 32, String(COLOURS[sum % COLOURS.length])),
    svg("text", place, letters[0]?.toUpperCase()),
  ];
}

/** @param {string} name A computer's may be written "Club" or "Club 2". @param {string} kind "computer" or "person". */
export function face(name, kind) {
  const known = Object.entries(DRAWINGS).find(([each]) => name.toLowerCase().startsWith(each));
  const parts = kind === "computer" ? (known?.[1] ?? robot)() : initial(name);
  return svg("svg", { class: "avatar", viewBox: "0 0 64 64", "aria-hidden": true }, parts);
}
