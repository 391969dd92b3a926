/** A scorecard or a comparison, from the server's lines. */

import { el } from "./dom.js";

/** The first line is the heading, and an indented one belongs to the line above. @param {string[]} lines */
export function told([heading, ...lines]) {
  return el(
    "div",
    { class: "told" },
    el("h3", {}, heading),
    lines.map((line) => el("p", { class: line.startsWith(" ") ? "under" : null }, line.trim())),
  );
}
