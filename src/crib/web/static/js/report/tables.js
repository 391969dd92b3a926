/** The blocks of a report that are made of words and cards. */

import { el } from "../dom.js";
import { button } from "../kit/kit.js";
import { toast } from "../kit/toast.js";
import { face, withSuits } from "../pages/parts/hands.js";

/** @import { Child } from "../dom.js" */

/** A grid with more columns than this has a small sheet for each row on a phone. */
const COLUMNS_ACROSS = 4;

/** @param {[string, string][]} rows Each a label and its words. */
export function facts(rows) {
  const items = rows.map(([label, words]) =>
    el("div", {}, el("dt", {}, withSuits(label)), el("dd", {}, withSuits(words))),
  );
  return el("dl", { class: "report-facts" }, items);
}

/**
 * Rows and columns. A row's first cell heads it.
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 * @param {number[]} [figures] The columns that line up on the right.
 */
export function grid(headings, rows, figures = []) {
  /** @param {(Child | Child[])[]} cells @param {"row" | "col"} scope */
  function line(cells, scope) {
    const drawn = cells.map((cell, at) => {
      const heads = cell && (scope === "col" || at === 0);
      const look = { class: figures.includes(at) ? "figure" : null, "data-label": headings[at] };
      return el(heads ? "th" : "td", { scope: heads ? scope : null, ...look }, cell);
    });
    return el("tr", {}, drawn);
  }
  const head = headings.some(Boolean) && el("thead", {}, line(headings, "col"));
  const body = rows.map((cells) => line(cells, "row"));
  const kind = headings.length > COLUMNS_ACROSS ? "report-grid many" : "report-grid";
  return el("div", { class: kind, tabindex: 0 }, el("table", {}, head, el("tbody", {}, body)));
}

/** Some cards under a caption. @param {string} caption @param {Element[]} cards */
export function cardGroup(caption, cards) {
  const parts = [el("figcaption", {}, caption), el("div", {}, cards)];
  return el("figure", { class: "card-group" }, parts);
}

/** @param {[string, string[]][]} rows Each a label and its cards. */
export function hands(rows) {
  const groups = rows.map(([label, cards]) => cardGroup(label, cards.map(face)));
  return el("div", { class: "face-up" }, groups);
}

/** Over a home network the page has no clipboard, so it can only select. @param {MouseEvent} event */
async function copyCode({ target }) {
  const shown = /** @type {Element} */ (target).closest(".verbatim")?.firstElementChild;
  if (!shown) return;
  getSelection()?.selectAllChildren(shown);
  const writing = navigator.clipboard?.writeText(shown.textContent) ?? Promise.reject();
  toast(
    await writing.then(
      () => "Copied.",
      () => "It is selected, ready to copy.",
    ),
  );
}

/** Something to copy. @param {string} text */
export function code(text) {
  return el("div", { class: "verbatim" }, el("code", {}, text), button("Copy", copyCode));
}
