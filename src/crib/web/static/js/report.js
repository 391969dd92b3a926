/** Any report, drawn from its blocks. It knows nothing of what the report is about. */

import { el } from "./dom.js";
import { figure, figures, fold, list, notice, row } from "./kit/kit.js";
import { stylesheet } from "./kit/mount.js";
import { withSuits } from "./pages/parts/hands.js";
import { barChart, gauges, recentForm, trend } from "./report/pictures.js";
import { code, facts, grid, hands } from "./report/tables.js";

/** @import { ShownReport } from "#answers" */
/** @typedef {ShownReport["blocks"][number]} Block */

/** For `mount`. */
export const REPORT_STYLES = ["pages/report", "pages/charts"];

/** @param {Block | undefined} block */
const isVerbatim = (block) => block?.kind === "paragraph" && block.tone === "verbatim";

/** Whether it has a look of its own, and needs no sheet under it. @param {Block} block */
const standsAlone = (block) =>
  block.kind === "highlights" ||
  block.kind === "links" ||
  (block.kind === "paragraph" && block.tone === "lead");

/** Rows for copying that follow each other are one line, split only to fit a terminal. @param {Block[]} blocks */
function withCodesJoined(blocks) {
  /** @type {Block[]} */
  const joined = [];
  for (const block of blocks) {
    const last = joined.at(-1);
    if (isVerbatim(last) && isVerbatim(block) && last && "text" in last && "text" in block)
      joined[joined.length - 1] = { ...last, text: last.text + block.text };
    else joined.push(block);
  }
  return joined;
}

/** @param {Block} block @param {"h2" | "h4"} heading */
function blockView(block, heading) {
  switch (block.kind) {
    case "heading":
      return el(heading, {}, withSuits(block.text));
    case "fold":
      return fold(block.summary);
    case "paragraph":
      if (block.tone === "verbatim") return code(block.text);
      if (block.tone === "lead") return notice(el("strong", {}, withSuits(block.text)));
      return el("p", { class: block.tone }, withSuits(block.text));
    case "highlights":
      return figures(block.rows.map((each) => figure(each.figure, each.label, each.note)));
    case "facts":
      return facts(block.rows);
    case "grid": {
      const rows = block.rows.map((cells) => cells.map((text) => text && withSuits(text)));
      return grid(block.headings, rows, block.figures);
    }
    case "hands":
      return hands(block.rows);
    case "chart":
      return barChart(block);
    case "recentform":
      return recentForm(block);
    case "trend":
      return trend(block);
    case "gauges":
      return gauges(block.rows);
    case "links":
      return list(
        block.rows.map(({ words, report, choice }) =>
          row({
            title: words,
            href:
              report === "practice"
                ? `#/practice?${new URLSearchParams({ habit: choice })}`
                : `#/report/${report}?${new URLSearchParams({ choice })}`,
          }),
        ),
      );
  }
}

/**
 * A report's body: a sheet for each heading, with what follows a fold inside it.
 * @param {Block[]} blocks @param {"h2" | "h4"} [heading]
 */
export function reportBody(blocks, heading = "h2") {
  const body = el("div", { class: "report stack" });
  /** @type {Element | null} */
  let sheet = null;
  /** @type {Element | null} */
  let folded = null;
  for (const block of withCodesJoined(blocks)) {
    const node = blockView(block, heading);
    if (block.kind === "heading" || standsAlone(block)) [sheet, folded] = [null, null];
    if (standsAlone(block) || (block.kind === "hands" && !sheet)) {
      body.append(node);
      continue;
    }
    sheet ??= body.appendChild(el("section", { class: "sheet stack" }));
    if (block.kind === "fold") folded = sheet.appendChild(node).lastElementChild;
    else (folded ?? sheet).append(node);
  }
  return body;
}

/** A report with its title, for a dialog. @param {Pick<ShownReport, "title" | "blocks">} report */
export function drawReport({ title, blocks }) {
  for (const name of REPORT_STYLES) stylesheet(name);
  const heading = el("h3", { tabindex: -1 }, withSuits(title));
  return el("div", { class: "stack" }, heading, reportBody(blocks, "h4"));
}

/** The paragraphs of a report that are for copying. @param {ShownReport} report */
export function verbatimTexts(report) {
  return report.blocks.flatMap((block) =>
    block.kind === "paragraph" && block.tone === "verbatim" ? [block.text] : [],
  );
}
