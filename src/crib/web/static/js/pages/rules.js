/** The rules of the game. */

import { get } from "../api.js";
import { el } from "../dom.js";

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {{sections: {heading: string, paragraphs: string[]}[]}} */
  const { sections } = await get("/api/rules");
  const told = sections.map(({ heading, paragraphs }) =>
    el(
      "section",
      {},
      el("h2", {}, heading),
      paragraphs.map((words) => el("p", {}, words)),
    ),
  );
  root.append(el("h1", {}, "The rules of cribbage"), ...told);
}
