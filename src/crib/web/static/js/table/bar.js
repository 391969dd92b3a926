/** The table's top bar: the way back, the scores, the menu, and what sets this game apart. */

import { el, update } from "../dom.js";
import { icon } from "../kit/icons.js";
import { tint } from "./scene.js";
import { shortened } from "./words.js";

/** @import { Scene } from "./scene.js" */

export class Bar {
  menu = el("button", { class: "corner", "aria-haspopup": "dialog" }, icon("menu"), "Menu");
  #scores = el("div", { class: "scores" });
  node = el(
    "div",
    { class: "table-bar" },
    el("a", { class: "corner", href: "#/", "aria-label": "Back to Play" }, icon("back"), "Play"),
    this.#scores,
    this.menu,
  );

  /** @param {Scene} scene */
  draw({ view, sides, standing, frame: { deal, scores } }) {
    const { seats, assisted, rules, about, link } = view;
    const facts = Object.entries({
      occasion: shortened(standing, seats) || about.label,
      deal: [deal && `Deal ${deal}`, assisted && "assisted"].filter(Boolean).join(", "),
      presence: link?.presence,
      [rules.lowball ? "lowball" : "aim"]: (rules.lowball || !deal) && about.aim,
    });
    const partners = seats.length > sides.length;
    const brief = (/** @type {string} */ name) => (partners ? name.replace(" and ", " & ") : name);
    const score = (/** @type {Scene["sides"][0]} */ side, /** @type {number} */ at) =>
      el(
        "p",
        { class: `score ${tint(side)}` },
        el("bdi", { title: side.name }, brief(side.name)),
        " ",
        el("b", {}, scores[at]),
      );
    update(this.#scores, [scores, sides, facts], () => [
      el("div", { class: "standing" }, sides.map(score)),
      el(
        "p",
        { class: "facts" },
        facts.map(([kind, fact]) => fact && el("span", { class: kind }, fact, " ")),
      ),
    ]);
  }
}
