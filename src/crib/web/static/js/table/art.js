/** The pictures for a result, and its confetti. css/result.css moves them. */

import { el, svg } from "../dom.js";

/** @typedef {import("#answers").GameOutcome["moment"]} Moment */

const [GOLD, DEEP_GOLD, PALE_GOLD] = ["#f6c445", "#d39a1e", "#ffe9a6"];
const [INK, CREAM, RED, BLUE] = ["#2a2420", "#fffaf0", "#d8443a", "#4c8fe6"];
const [WOOD, DARK_WOOD, LEAF] = ["#c8955a", "#8a5a2b", "#a9d98a"];
const PIECES = { loss: 0, win: 28, skunk: 60, match: 60, perfect: 90 };
/** A heart, a diamond, a spade and a peg, each about 20 across. */
const CONFETTI = [
  "M0 9C-14-1-7-13 0-5 7-13 14-1 0 9z",
  "M0-10l7 10-7 10-7-10z",
  "M0-10C14 0 7 9 1 4l2 6h-6l2-6C-7 9-14 0 0-10z",
  "M-2-2a4.5 4.5 0 1 1 4 0L1 10h-2z",
];

/** @param {string} d @param {string} fill */
const shape = (d, fill) => svg("path", { d, fill });
/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });
/** @param {string} d @param {string} stroke @param {number} width */
const line = (d, stroke, width) =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round" });
/** Two of something, either side of the middle. @param {() => SVGElement[]} left */
const pair = (left) => [...left(), svg("g", { transform: "matrix(-1 0 0 1 160 0)" }, left())];
/** @param {number} many @param {(at: number) => SVGElement} make */
const several = (many, make) => Array.from({ length: many }, (_, at) => make(at));
/** @param {number} degrees @param {SVGElement[]} parts */
const turned = (degrees, ...parts) => svg("g", { transform: `rotate(${degrees} 80 80)` }, parts);

/** The end of a board, with three holes. */
const board = () => [
  svg("rect", { x: 30, y: 120, width: 100, height: 22, rx: 9, fill: DARK_WOOD }),
  svg("rect", { x: 30, y: 116, width: 100, height: 20, rx: 9, fill: WOOD }),
  ...several(5, (at) => dot(46 + 17 * at, 126, 3, "#4a2c10")),
];

const laurel = () =>
  pair(() =>
    several(6, (at) =>
      turned(at * 19 - 34, shape("M22 88q-15-6-13-22 14 6 13 22 0-15 13-20 1 15-13 20", LEAF)),
    ),
  );

/** Each is drawn in a square 160 across. @type {Record<Moment, () => SVGElement[]>} */
const DRAWINGS = {
  // A cup of tea.
  loss: () => [
    svg("g", { class: "steam" }, [
      ...several(3, (at) => line(`M${58 + 18 * at} 56q-8-9 0-17t0-17`, "#ffffff80", 4)),
    ]),
    svg("ellipse", { cx: 78, cy: 130, rx: 56, ry: 10, fill: "#e3dac4" }),
    line("M114 82c26-6 24 28-6 28", CREAM, 7),
    shape("M34 72h84c0 36-14 56-42 56s-42-20-42-56", CREAM),
    svg("ellipse", { cx: 76, cy: 72, rx: 42, ry: 8, fill: "#e3dac4" }),
    svg("ellipse", { cx: 76, cy: 73, rx: 36, ry: 5, fill: "#a8662b" }),
    shape("M76 114c-20-13-10-29 0-18 10-11 20 5 0 18", RED),
  ],
  // A golden peg in the last hole.
  win: () => [
    ...laurel(),
    ...board(),
    shape("M70 66h20l-7 61h-6z", GOLD),
    shape("M82 66h8l-7 61h-3z", DEEP_GOLD),
    svg("rect", { x: 65, y: 62, width: 30, height: 8, rx: 4, fill: DEEP_GOLD }),
    dot(80, 44, 21, GOLD),
    dot(73, 37, 6, PALE_GOLD),
  ],
  skunk: () => [
    shape(
      "M96 128C150 128 160 62 138 34 120 10 80 18 82 46c14-10 30 0 26 22-3 16-16 24-12 60",
      INK,
    ),
    line("M110 116c28-14 34-56 16-76-8-9-20-10-28-5", CREAM, 10),
    svg("ellipse", { cx: 72, cy: 114, rx: 34, ry: 28, fill: INK }),
    svg("ellipse", { cx: 64, cy: 119, rx: 15, ry: 19, fill: CREAM }),
    ...[46, 86].map((cx) => svg("ellipse", { cx, cy: 140, rx: 14, ry: 6, fill: INK })),
    ...[36, 80].flatMap((x) => [dot(x, 54, 10, INK), dot(x, 54, 5, "#e9a0a0")]),
    svg("ellipse", { cx: 58, cy: 76, rx: 31, ry: 26, fill: INK }),
    shape("M51 51q7-2 14 0l-5 28h-4z", CREAM),
    svg("ellipse", { cx: 58, cy: 88, rx: 16, ry: 11, fill: CREAM }),
    ...[44, 72].flatMap((x) => [dot(x, 72, 6, CREAM), dot(x, 72.5, 3.4, INK)]),
    dot(58, 83, 4.5, "#e0787f"),
    line("M50 90q8 7 16 0", INK, 2),
    shape("M44 52l-3-20 10 8 7-13 7 13 10-8-3 20q-14-4-28 0", GOLD),
  ],
  // A cup.
  match: () => [
    ...pair(() => [line("M48 36H26c0 26 12 36 30 38", DEEP_GOLD, 7)]),
    shape("M73 90h14v18l15 12H58l15-12z", DEEP_GOLD),
    shape("M45 24h70v28c0 28-16 44-35 44S45 80 45 52z", GOLD),
    line("M55 36v16q0 14 6 23", PALE_GOLD, 4),
    svg("rect", { x: 40, y: 19, width: 80, height: 9, rx: 4.5, fill: PALE_GOLD }),
    shape("M82 39l5 11 12 1-9 8 3 12-11-6-11 6 3-12-9-8 12-1z", CREAM),
    ...board(),
  ],
  // A rosette.
  perfect: () => [
    ...pair(() => [shape("M58 104l22 10-18 42-8-15-17 3z", RED)]),
    svg("g", { transform: "translate(0 -8)" }, [
      ...several(16, (at) => turned(at * 22.5, dot(80, 32, 11, DEEP_GOLD))),
      dot(80, 80, 49, GOLD),
      dot(80, 80, 40, CREAM),
      svg("text", { x: 80, y: 96, fill: "#a3211b" }, "29"),
    ]),
  ],
};

/** @param {Moment} moment */
export function picture(moment) {
  const rays = several(12, (at) => turned(at * 30, shape("M80 80L70 0h20z", "#ffe9a626")));
  return svg(
    "svg",
    { viewBox: "0 0 160 160", "aria-hidden": true },
    moment !== "loss" && svg("g", { class: "rays" }, rays),
    svg("g", { class: "prize" }, DRAWINGS[moment]()),
  );
}

/** It falls once, and more of it for a greater moment. @param {Moment} moment */
export function confetti(moment) {
  const many = PIECES[moment];
  const pieces = Array.from({ length: many }, (_, at) => {
    const colour = [GOLD, CREAM, RED, BLUE, GOLD][at % 5] ?? GOLD;
    const drawing = shape(CONFETTI[at % CONFETTI.length] ?? "", colour);
    const piece = el("i", {}, svg("svg", { viewBox: "-11 -11 22 22" }, drawing));
    const flight = {
      across: `${Math.random() * 100}vw`,
      drift: `${Math.random() * 30 - 15}vw`,
      spin: `${Math.random() * 1080 - 540}deg`,
      wait: `${at * 25}ms`,
      fall: `${1.8 + Math.random()}s`,
    };
    for (const [name, value] of Object.entries(flight)) piece.style.setProperty(`--${name}`, value);
    return piece;
  });
  return el("div", { class: "confetti", "aria-hidden": true }, pieces);
}
