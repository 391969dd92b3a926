/** The terms of a new game, as the forms offer them. */

import { el } from "../../dom.js";
import { field, options, titled } from "./widgets.js";

/** @import { GameChoices } from "#answers" */

/**
 * @typedef {"table" | "opponent" | "counting" | "match"} Term
 */

/** What stands in for a choice that a table cannot have. @type {Record<string, string>} */
const INSTEAD = { opponent: "classic", counting: "gentle" };

/** A setting, with a line on its choice. @param {GameChoices} offer @param {Term} name @param {string} label */
export function term({ settings, refused }, name, label = settings[name].label) {
  const { value, lines } = settings[name];
  const named = (/** @type {string} */ each) => (each === "off" ? "No match" : titled(each));
  const ways = options(Object.keys(lines), value, named);
  const line = el("small", { id: `about-${name}`, "aria-live": "polite" });
  const list = el("select", { "aria-describedby": line.id }, ways);
  /** A refusal is explained at once. @param {string} table */
  function draw(table) {
    const why = refused[table]?.[name]?.[list.value];
    if (why) list.value = INSTEAD[name] ?? value;
    line.textContent = why ?? lines[list.value] ?? "";
    line.classList.toggle("error", Boolean(why));
    if (why) list.closest("details")?.setAttribute("open", "");
  }
  return { list, draw, node: el("div", { class: "term" }, field(label, list), line) };
}

/** @param {{node: HTMLElement}} one @param {{node: HTMLElement}} other */
export const pair = (one, other) => el("div", { class: "terms" }, one.node, other.node);
