/**
 * Charts. Places are shares of the plot, from its left and its foot, so that a chart stretches to
 * any width while its words and marks keep their size.
 */

import { el, svg } from "../dom.js";

/** @typedef {[number, number]} Place */

/** @param {number} share */
const across = (share) => `${(100 * share).toFixed(2)}%`;
/** @param {number} share */
const up = (share) => across(1 - share);

/**
 * @param {string} description What the chart shows, for a screen reader.
 * @param {number} letters The length of the longest label at its side.
 * @param {...(SVGElement | SVGElement[])} marks
 */
export function chart(description, letters, ...marks) {
  const plot = svg("svg", { role: "img", "aria-label": description }, ...marks);
  const node = el("div", { class: "chart" }, plot);
  node.style.setProperty("--letters", String(letters));
  return node;
}

/** A rule across the plot, with its value at the left. @param {number} y @param {string} label */
export function level(y, label, kind = "rule") {
  return svg(
    "g",
    {},
    svg("line", { class: kind, x1: 0, x2: "100%", y1: up(y), y2: up(y) }),
    svg("text", { x: -6, y: up(y), dy: "0.35em", "text-anchor": "end" }, label),
  );
}

/** Words under the plot. @param {number} x @param {string} label */
export function tick(x, label, anchor = "middle") {
  return svg("text", { x: across(x), y: "100%", dy: "1.35em", "text-anchor": anchor }, label);
}

/** @param {string} kind @param {Place} from @param {Place} to Its opposite corner. */
export function box(kind, [x1, y1], [x2, y2]) {
  const size = { width: across(Math.abs(x2 - x1)), height: across(Math.abs(y2 - y1)) };
  return svg("rect", {
    class: kind,
    x: across(Math.min(x1, x2)),
    y: up(Math.max(y1, y2)),
    ...size,
  });
}

/** @param {string} kind @param {Place} point */
export function dot(kind, [x, y], r = 5) {
  return svg("circle", { class: kind, cx: across(x), cy: up(y), r });
}

/** @param {string} kind @param {number} x */
export function upright(kind, x) {
  return svg("line", { class: kind, x1: across(x), x2: across(x), y1: 0, y2: "100%" });
}

/** A line or an area through some points. @param {string} kind @param {Place[]} points */
export function trace(kind, points) {
  const through = points.map(([x, y]) => `${(100 * x).toFixed(2)},${(100 - 100 * y).toFixed(2)}`);
  const stretched = { viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  return svg("svg", stretched, svg("polyline", { class: kind, points: through.join(" ") }));
}

/** A small drawing beside figures that say the same. @param {...SVGElement} marks */
export function gauge(...marks) {
  return svg("svg", { class: "gauge", "aria-hidden": true }, marks);
}

/** What the colours mean. @param {Record<string, string>} labels By the class of the mark. */
export function legend(labels) {
  const keys = Object.entries(labels).map(([kind, label]) =>
    el("span", { class: `key ${kind}` }, label),
  );
  return el("p", { class: "legend", "aria-hidden": true }, keys);
}
