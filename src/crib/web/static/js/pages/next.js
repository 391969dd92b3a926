/** Choosing the next game: its table, its counting, any match, and the opponent. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { start } from "./parts/start.js";
import { button, field, note, Status, titled } from "./parts/widgets.js";

/** @import { Setting, Settings } from "./settings.js" */

const IN_A_ROW = ["counting", "match", "opponent"];

/** @param {string} choice */
const label = (choice) => (choice === "off" ? "No match" : titled(choice));

/** @param {HTMLElement} root */
export async function show(root) {
  /** @type {[Settings, {coming: string | null}]} */
  const [first, { coming }] = await Promise.all([get("/api/settings"), get("/api/next")]);
  const status = new Status();
  const about = el("p", { class: "about", "aria-live": "polite" });
  /** @type {Map<string, HTMLSelectElement>} */
  const lists = new Map();
  let now = first;
  /** @type {Promise<unknown>} */
  let saved = Promise.resolve();

  /** A refusal is explained at once, and nothing is sent. @param {string} name @param {string} value */
  function choose(name, value) {
    saved = saved.then(() =>
      status.run(async () => {
        try {
          const reason = now.settings.find((setting) => setting.name === name)?.refused[value];
          if (reason) throw new Error(reason);
          now = await post("/api/settings/choose", { name, value });
          return now.notices.join(" ");
        } finally {
          draw();
        }
      }),
    );
  }

  /** What the next game will have, which is not what is remembered if the table refuses that. */
  function draw() {
    const words = [];
    for (const { name, value, lines } of now.settings) {
      const [list, inForce] = [lists.get(name), now.terms[name] ?? value];
      if (list) list.value = inForce;
      if (list && inForce !== "off" && name !== "opponent") words.push(lines[inForce]);
    }
    about.textContent = words.join(" ");
  }

  /** @param {Setting} setting */
  function tiles({ name, label: legend, choices, value: chosen, lines }) {
    const labels = choices.map((value) =>
      el(
        "label",
        {},
        el("input", {
          type: "radio",
          name,
          checked: value === chosen,
          onchange: () => choose(name, value),
        }),
        el("strong", {}, label(value)),
        el("small", {}, lines[value]),
      ),
    );
    return el("fieldset", { class: "games-to-choose", "aria-label": legend }, labels);
  }

  /** @param {Setting} setting */
  function list({ name, label: words, choices }) {
    const options = choices.map((value) => el("option", { value }, label(value)));
    /** @type {HTMLSelectElement} */
    const node = el("select", { onchange: () => choose(name, node.value) }, options);
    lists.set(name, node);
    return field(words, node);
  }

  const named = (/** @type {string} */ wanted) =>
    first.settings.filter(({ name }) => name === wanted);
  const play = () =>
    saved.then(() => status.run(() => start("Your choices are kept for the next new game.")));
  root.append(
    el("h1", {}, "Your next game"),
    ...(coming ? [note(`First comes ${coming}.`)] : []),
    ...named("table").map(tiles),
    el("div", { class: "terms" }, IN_A_ROW.flatMap(named).map(list)),
    about,
    status.node,
    el(
      "div",
      { class: "row" },
      button("Play", play, { class: "primary" }),
      el("a", { class: "button", href: "#/replay" }, "Enter a friend’s code"),
    ),
  );
  draw();
  status.say(first.notices.join(" "));
}
