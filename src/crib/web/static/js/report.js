/** Any report, drawn from its blocks. It knows nothing of what the report is about. */

import { el } from "./dom.js";
import { box, chart, gauge, level, tick } from "./pages/parts/charts.js";
import { face, group, withSuits } from "./pages/parts/hands.js";
import { button, fold, grid, link, Status, ways } from "./pages/parts/widgets.js";

/** @import { Chart, Facts, ShownReport } from "#answers" */

/** How many letters fit under a chart on a phone. */
const LETTERS_ACROSS = 40;
/** So few bars lie on their sides, each under its words. */
const FEW_BARS = 4;

/** @param {ShownReport["blocks"][number] | undefined} block */
const isVerbatim = (block) => block?.kind === "paragraph" && block.tone === "verbatim";

/** Something to copy, as a code is. @param {string} text */
export function verbatim(text) {
  const [status, shown] = [new Status(), el("code", {}, text)];
  // Over a home network the page is not a secure context, and has no clipboard.
  async function copy() {
    getSelection()?.selectAllChildren(shown);
    if (!navigator.clipboard) return "It is selected, ready to copy.";
    await navigator.clipboard.writeText(shown.textContent);
    return "Copied.";
  }
  const copier = button("Copy", () => status.run(copy));
  return el("div", { class: "verbatim" }, shown, copier, status.node);
}

/** @param {Facts} facts */
function factsView({ rows }) {
  const items = rows.map(([label, words]) =>
    el("div", {}, el("dt", {}, withSuits(label)), el("dd", {}, withSuits(words))),
  );
  return el("dl", { class: "facts" }, items);
}

/** @param {Chart} drawn */
function chartView({ caption, bars }) {
  const values = bars.map((bar) => bar.value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const height = (/** @type {number} */ value) => (value - low) / (high - low || 1);
  const kind = (/** @type {number} */ value) => (value < 0 ? "loss" : low < 0 ? "gain" : "chance");
  const title = el("figcaption", {}, caption);
  if (bars.length <= FEW_BARS) {
    const rows = bars.map(({ value, words }) =>
      el("small", {}, words, gauge(box(kind(value), [height(0), 0], [height(value), 1]))),
    );
    return el("figure", {}, title, rows);
  }
  const width = 1 / bars.length;
  const every = Math.ceil(bars.map((bar) => bar.label).join(" ").length / LETTERS_ACROSS);
  const marks = bars.flatMap(({ label, value }, at) => [
    box(kind(value), [(at + 0.15) * width, height(0)], [(at + 0.85) * width, height(value)]),
    tick((at + 0.5) * width, at % every ? "" : label),
  ]);
  const levels = [...new Set([low, high, 0])].map((value) => {
    const clear = !value || Math.abs(height(value) - height(0)) > 0.12;
    const figure = String(Number(value.toPrecision(3))).replace("-", "−");
    return level(height(value), clear ? figure : "", value ? "rule" : "axis");
  });
  const words = bars.map((bar) => el("li", {}, bar.words));
  const figures = fold("The figures", el("ul", {}, words));
  return el("figure", {}, title, chart(caption, levels, marks), figures);
}

/** @param {ShownReport["blocks"][number]} block @param {"h2" | "h4"} heading */
function blockView(block, heading) {
  switch (block.kind) {
    case "heading":
      return el(heading, {}, withSuits(block.text));
    case "paragraph":
      if (isVerbatim(block)) return verbatim(block.text);
      return el("p", { class: block.tone }, withSuits(block.text));
    case "facts":
      return factsView(block);
    case "grid": {
      const rows = block.rows.map((cells) => cells.map((text) => text && withSuits(text)));
      return grid(block.headings, rows, block.figures);
    }
    case "hands": {
      const hands = block.rows.map(([label, cards]) => group(label, cards.map(face)));
      return el("div", { class: "hands" }, hands);
    }
    case "chart":
      return chartView(block);
    case "links":
      return ways(
        block.rows.map(({ words, report, choice }) =>
          link(words, `#/report/${report}?${new URLSearchParams({ choice })}`),
        ),
      );
  }
}

/**
 * @param {Pick<ShownReport, "title" | "blocks">} report
 * @param {import("./dom.js").Child[]} [controls] Given these, it is a whole page, with them under its title.
 * @returns {HTMLElement}
 */
export function drawReport({ title, blocks }, controls) {
  /** @type {HTMLElement[]} */
  const sections = [];
  for (const [at, block] of blocks.entries()) {
    if (block.kind === "heading" || !sections.length) sections.push(el("section"));
    const section = sections.at(-1);
    // Rows that follow each other are one line, split only to fit a terminal.
    if (block.kind === "paragraph" && isVerbatim(block) && isVerbatim(blocks[at - 1]))
      section?.lastElementChild?.firstElementChild?.append(block.text);
    else section?.append(blockView(block, controls ? "h2" : "h4"));
  }
  const heading = el(controls ? "h1" : "h3", { tabindex: -1 }, withSuits(title));
  return el("div", { class: "report" }, heading, controls, sections);
}

/** The paragraphs of a report that are for copying. @param {ShownReport} report */
export function verbatimTexts(report) {
  return report.blocks.flatMap((block) =>
    block.kind === "paragraph" && block.tone === "verbatim" ? [block.text] : [],
  );
}
