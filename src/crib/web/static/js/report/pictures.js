/** The blocks of a report that are pictures. Each also has its figures in words. */

import { el } from "../dom.js";
import { fold } from "../kit/kit.js";
import { box, chart, dot, gauge, level, tick, trace } from "./charts.js";

/** @import { Chart, Gauge, RecentForm, Tick, Trend } from "#answers" */
/** @import { Place } from "./charts.js" */

/** How many letters fit under a chart on a phone. */
const LETTERS_ACROSS = 40;
/** A gauge runs this many times as far as its usual range. */
const GAUGE_REACH = 2.2;

/** @param {string} caption @param {...(Element | Element[])} parts */
const captioned = (caption, ...parts) => el("figure", {}, el("figcaption", {}, caption), ...parts);

/** How to place a value between the lowest tick and the highest, and the ticks' rules. @param {Tick[]} ticks */
function scaleOf(ticks) {
  const [low, high] = [ticks[0]?.value ?? 0, ticks.at(-1)?.value ?? 1];
  const height = (/** @type {number} */ value) => (value - low) / (high - low);
  const rules = ticks.map(({ value, label }) =>
    level(height(value), label.replace("-", "−"), value ? "rule" : "axis"),
  );
  return { height, rules, letters: Math.max(...ticks.map(({ label }) => label.length)) };
}

/** @param {Chart} drawn */
export function barChart({ caption, bars, ticks }) {
  if (!ticks.length) {
    const most = Math.max(...bars.map(({ value }) => value)) || 1;
    const rows = bars.map(({ value, words }) =>
      el("small", {}, words, gauge(box("chance", [0, 0], [value / most, 1]))),
    );
    return captioned(caption, rows);
  }
  const { height, rules, letters } = scaleOf(ticks);
  const signed = ticks.some(({ value }) => value < 0);
  const width = 1 / bars.length;
  const reach = Math.min(0.35 * width, 0.06);
  const every = Math.ceil(bars.map((bar) => bar.label).join(" ").length / LETTERS_ACROSS);
  const marks = bars.flatMap(({ label, value }, at) => {
    const [middle, kind] = [(at + 0.5) * width, value < 0 ? "loss" : signed ? "gain" : "chance"];
    const bar = box(kind, [middle - reach, height(0)], [middle + reach, height(value)]);
    return [bar, tick(middle, at % every ? "" : label)];
  });
  const words = bars.map((bar) => el("li", {}, bar.words));
  const figures = fold("The figures", el("ul", {}, words));
  return captioned(caption, chart(caption, letters, rules, marks), figures);
}

/** @param {Trend} drawn */
export function trend({ caption, points, ticks }) {
  const { height, rules, letters } = scaleOf(ticks);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return captioned(caption);
  /** @type {Place[]} */
  const places = points.map(({ time, value }) => [
    (time - first.time) / (last.time - first.time),
    height(value),
  ]);
  const told = [first, last].map(({ when, value }) => `${when}: ${Number(value.toFixed(1))}.`);
  const drawn = chart(
    told.join(" "),
    letters,
    rules,
    trace("area", [[0, height(0)], ...places, [1, height(0)]]),
    trace("line chance", places),
    dot("chance", [1, height(last.value)]),
    [tick(0, first.when, "start"), tick(1, last.when, "end")],
  );
  return captioned(caption, drawn);
}

/** @param {RecentForm} form */
export function recentForm({ caption, games }) {
  const marks = games.map(({ won, words }) => {
    const told = { role: "img", "aria-label": words, title: words };
    return el("li", {}, el("span", { class: won ? "won" : "lost", ...told }, won ? "W" : "L"));
  });
  const order = el("small", {}, games.length > 1 && "The latest is on the right.");
  return captioned(caption, el("ol", { class: "recent-form" }, marks), order);
}

/** @param {Gauge[]} rows */
export function gauges(rows) {
  const along = (/** @type {number} */ place) =>
    0.5 + Math.min(Math.max(place / GAUGE_REACH, -1), 1) / 2;
  const drawn = rows.map(({ label, place, words }) => {
    const picture =
      place !== null &&
      gauge(
        box("band", [0, 0.3], [1, 0.7]),
        box("usual", [along(-1), 0], [along(1), 1]),
        dot(Math.abs(place) > 1 ? "unusual" : "gain", [along(place), 0.5], 8),
      );
    return el("li", {}, el("strong", {}, label), " ", el("span", {}, words), picture);
  });
  return el("ul", { class: "gauges" }, drawn);
}
