/** The show's list: each combination, with its small cards and its points. */

import { smallCard } from "../cards.js";
import { el, update } from "../dom.js";
import { capital } from "./words.js";

/** @import { Combination } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** The heights that a row may have, and the width that it needs to have its name beside it. */
const [LOWEST_ROW, TALLEST_ROW, NAMED_COLUMN] = [24, 46, 250];
const HOW_TO_CLAIM = "Give the total, or tap the cards of each combination in turn.";

/** A line of a count. @param {Combination} combination */
export function combinationEntry({ name, cards, points }) {
  return el(
    "li",
    {},
    el("span", { class: "small-cards" }, cards.map(smallCard)),
    el("span", { class: "combination-name" }, `${capital(name)} for `),
    el("b", {}, points),
  );
}

export class ShowList {
  node = el("div", { class: "show-list", role: "region", "aria-label": "The count" });

  /** @param {Scene} scene @param {{top: number, width: number, height: number}} room */
  draw({ frame: { show }, draft }, { top, width, height }) {
    this.node.hidden = !show;
    const picking = Boolean(draft?.prompt.countable.length);
    const found = (picking ? draft?.prompt.picked : show?.combinations) ?? [];
    const nothing = show?.points === 0 && !show.counting ? "No score" : "";
    const words = picking ? HOW_TO_CLAIM : nothing;
    update(this.node, [found, words], () => [
      found.length ? el("ul", {}, found.map(combinationEntry)) : el("p", {}, words),
    ]);
    if (show) this.#fit(found.length, top, width, height);
  }

  /** @param {number} many @param {number} top @param {number} width @param {number} height */
  #fit(many, top, width, height) {
    const columns = many * (LOWEST_ROW + 6) > height ? 2 : 1;
    const rows = Math.ceil(many / columns) || 1;
    const row = Math.min(Math.max(height / rows, LOWEST_ROW), TALLEST_ROW);
    const across = Math.min(width, columns * (NAMED_COLUMN + 40));
    this.node.classList.toggle("tight", across / columns < NAMED_COLUMN);
    this.node.style.cssText = `top: ${top}px; width: ${across}px; --row: ${Math.floor(row)}px; --columns: ${columns}`;
    if (rows * row > height + 1) this.node.tabIndex = 0;
    else this.node.removeAttribute("tabindex");
  }
}
