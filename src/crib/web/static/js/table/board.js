/** The wooden board: a winding track of holes in fives, with a lane and two pegs for each side. */

import { el, svg } from "../dom.js";
import { travelTime } from "./motion.js";
import { tint } from "./scene.js";
import { Track } from "./track.js";

/** @import { BoardMark } from "#answers" */
/** @import { Scene } from "./scene.js" */

/**
 * All that a board shows.
 * @typedef {object} Pegging
 * @property {{target: number, sides: number, lowball: boolean}} rules
 * @property {string} aim For a screen reader, such as "First to 121".
 * @property {{name: string, colour: number}[]} sides
 * @property {number[]} scores
 * @property {number[]} backPegs
 * @property {number[]} skunkLines Those to mark: the skunk's, and then any double skunk's.
 * @property {number[]} par
 * @property {number} hopMs How long a peg takes to move.
 */

/** How near a tap must be to a mark, to be about that mark alone. */
const REACH_PX = 26;
const BACK_PEG = 0.62;
const SKUNK_WORDS = ["Skunk", "Double"];

/** @param {Track} track */
function wood({ width, height }) {
  const grain = Array.from({ length: Math.floor(height / 5) - 1 }, (_, line) => {
    const [y, sway] = [5 + line * 5 + Math.sin(line * 7) * 1.5, Math.sin(line * 0.7) * 3];
    return `M6 ${y}Q${width * 0.25} ${y + sway} ${width * 0.55} ${y}T${width - 6} ${y}`;
  });
  return [
    svg("rect", { class: "edge", y: 3, width, height, rx: 14 }),
    svg("rect", { class: "wood", x: 0.5, y: 0.5, width: width - 1, height, rx: 14 }),
    svg("path", { class: "grain", d: grain.join("") }),
  ];
}

/** @param {Track} track @param {number[]} skunkLines */
function markings(track, skunkLines) {
  const half = (track.sides * track.lane) / 2;
  const marks = [];
  for (let hole = 10; hole < track.target; hole += 10) {
    const { x, y } = track.at(hole);
    const place = { x, y: y - half - 2, "font-size": 11 * track.scale };
    marks.push(svg("text", place, SKUNK_WORDS[skunkLines.indexOf(hole)] ?? hole));
  }
  for (const skunkLine of skunkLines) {
    const { x, y, heading } = track.at(skunkLine);
    const d = `M${x + heading * track.hole * 0.8} ${y - half}v${2 * half}`;
    marks.push(svg("path", { class: "skunk", "data-mark": "skunk", d }));
  }
  const { x: cx, y: cy } = track.at(track.target);
  return [...marks, svg("circle", { class: "home", "data-mark": "home", cx, cy, r: track.lane })];
}

/** @param {Track} track @param {number} lane */
function holes(track, lane) {
  const dots = Array.from({ length: track.target + 2 }, (_, at) => track.at(at - 1, lane));
  const d = dots.map(({ x, y }) => `M${x} ${y}h0`).join("");
  return svg("path", { class: "holes", d, "stroke-width": Math.min(track.hole * 0.48, 5) });
}

/** @param {Track} track @param {number[]} par */
function diamonds(track, par) {
  const r = track.lane * 0.68;
  return par.flatMap((hole, side) => {
    if (hole < 1) return [];
    const { x, y } = track.at(hole, side);
    const d = `M${x - r} ${y}l${r} ${-r}l${r} ${r}l${-r} ${r}z`;
    return svg("path", { d, "data-mark": "par" });
  });
}

/** @param {{colour: number}} side @param {number} r */
function peg(side, r) {
  return svg(
    "g",
    { class: `peg ${tint(side)}`, "data-mark": "peg" },
    svg("circle", { class: "shade", cx: 1, cy: 2, r: r + 0.5 }),
    svg("circle", { class: "head", r }),
    svg("circle", { class: "shine", cx: -r * 0.3, cy: -r * 0.3, r: r * 0.28 }),
  );
}

export class Board {
  #picture = svg("svg", { "aria-hidden": true });
  /** It lies over the whole picture. */
  #button = el("button", { "aria-haspopup": "dialog" });
  node = el("div", { class: "board" }, this.#picture, this.#button);
  #shape = "";
  #par = svg("g", { class: "par" });
  /** @type {{node: SVGElement, hole: number}[][]} */
  #pegs = [];

  /** Show a game at the table. @param {Scene} scene @param {number} tallest */
  draw(scene, tallest) {
    const { rules, about, marks_par } = scene.view;
    const { scores, back_pegs, par } = scene.frame;
    const pegs = { sides: scene.sides, scores, backPegs: back_pegs };
    const marks = { skunkLines: rules.skunk_lines.slice(0, 1), par: marks_par ? par : [] };
    const hopMs = travelTime(scene) * 1.6;
    this.show({ rules, aim: about.aim, ...pegs, ...marks, hopMs }, tallest);
  }

  /** @param {Pegging} pegging @param {number} tallest */
  show(pegging, tallest) {
    const { rules, aim, sides, scores, backPegs, par, hopMs } = pegging;
    const track = new Track(rules, this.node.clientWidth, tallest);
    const shape = `${track.width} ${track.streets}`;
    const fresh = shape !== this.#shape;
    if (fresh) this.#build(pegging, track);
    this.#shape = shape;
    const standing = sides.map(({ name }, side) => `${name} ${scores[side]}`).join(", ");
    this.#button.setAttribute("aria-label", `The board. ${aim}: ${standing}`);
    this.#par.replaceChildren(...diamonds(track, par));
    const duration = fresh ? 0 : hopMs;
    for (const [side, pegs] of this.#pegs.entries()) {
      const front = scores[side] ?? 0;
      const wanted = [Math.min(backPegs[side] ?? 0, front - 1), front];
      // The front peg stays where it is, and becomes the back one.
      if (pegs[1]?.hole === wanted[0]) pegs.reverse();
      for (const [at, each] of pegs.entries()) {
        const hole = wanted[at] ?? 0;
        const { x, y } = track.at(hole, side);
        const transform = `translate(${x}px, ${y}px) scale(${at ? 1 : BACK_PEG})`;
        if (duration && hole !== each.hole) {
          const from = track.at(each.hole, side);
          const top = `translate(${(from.x + x) / 2}px, ${(from.y + y) / 2 - 18}px) scale(1.7)`;
          const hop = { transform: [each.node.style.transform, top, transform] };
          each.node.animate(hop, { duration, easing: "ease-in-out" });
        }
        [each.hole, each.node.style.transform] = [hole, transform];
      }
    }
  }

  /** The kind of mark that a tap was on or near, if any. @param {MouseEvent} tap */
  markAt({ clientX, clientY }) {
    const marks = [...this.node.querySelectorAll("[data-mark]")].map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      const away = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      return { kind: node.getAttribute("data-mark"), away };
    });
    const [nearest] = marks.sort((one, other) => one.away - other.away);
    return nearest && nearest.away < REACH_PX ? nearest.kind : null;
  }

  /** @param {Pegging} pegging @param {Track} track */
  #build({ sides, rules, skunkLines }, track) {
    const pair = (/** @type {{colour: number}} */ side) =>
      [0, 1].map(() => ({ hole: Number.NaN, node: peg(side, track.lane * 0.8) }));
    const lane = (/** @type {{colour: number}} */ side, /** @type {number} */ at) =>
      svg("path", {
        class: `lane ${tint(side)}`,
        d: track.path(at),
        "stroke-width": track.lane - 0.5,
      });
    this.#pegs = sides.map(pair);
    this.node.classList.toggle("lowball", rules.lowball);
    this.#picture.setAttribute("height", String(track.height + 4));
    this.#picture.replaceChildren(
      ...wood(track),
      ...sides.map(lane),
      ...markings(track, skunkLines),
      ...sides.map((_, side) => holes(track, side)),
      this.#par,
      ...this.#pegs.flat().map(({ node }) => node),
    );
  }
}

/** A scrap of board with one mark on it. @param {BoardMark["kind"]} kind @param {boolean} lowball */
export function markPicture(kind, lowball) {
  const mark = {
    peg: peg({ colour: 0 }, 8),
    home: svg("circle", { class: "home", r: 9 }),
    skunk: svg("path", { class: "skunk", d: "M0-11v22" }),
    par: svg("path", { class: "par", d: "M-9 0l9-9l9 9l-9 9z" }),
  }[kind];
  const frame = { class: `mark-picture ${lowball ? "lowball" : ""}`, viewBox: "-16 -16 32 32" };
  return svg(
    "svg",
    { ...frame, "aria-hidden": true },
    svg("circle", { class: "wood", r: 15 }),
    mark,
  );
}
