/** The rules of the game. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { tableLinks } from "./parts/widgets.js";

/** @param {HTMLElement} root @param {string} [named] A table, or else the one that is being played. */
export async function show(root, named = "") {
  /** @type {{table: string, tables: string[], sections: {heading: string, paragraphs: string[]}[]}} */
  const { table, tables, sections } = await get(`/api/rules?table=${encodeURIComponent(named)}`);
  const told = sections.map(({ heading, paragraphs }) =>
    el(
      "section",
      {},
      el("h2", {}, heading),
      paragraphs.map((words) => el("p", {}, words)),
    ),
  );
  root.append(el("h1", {}, "The rules of cribbage"), tableLinks("rules", tables, table), ...told);
}
