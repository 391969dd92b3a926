/** The first start: a name, an opponent, a table, and whether to be taught. */

import { post, sentence } from "../api.js";
import { cardFace } from "../cards.js";
import { el } from "../dom.js";
import * as preferences from "../preferences.js";
import { capital } from "./scene.js";

const BEST_HAND = ["5C", "5D", "JS", "5H", "5S"];
const GENTLEST = "novice";

/** @param {string} id @param {Record<string, string>} lines @param {string} chosen */
function select(id, lines, chosen) {
  const options = Object.keys(lines).map((value) =>
    el("option", { value, selected: value === chosen }, capital(value)),
  );
  return el("select", { id, "aria-describedby": "about" }, options);
}

/**
 * @param {HTMLElement} root
 * @param {import("./types.js").Welcome} offer
 * @returns {Promise<import("./types.js").State>}
 */
export function welcome(root, offer) {
  const name = el("input", { id: "name", value: offer.name, autocomplete: "given-name" });
  const opponent = select("opponent", offer.opponents, offer.opponent);
  const table = select("game", offer.tables, offer.table);
  const about = el("p", { id: "about", class: "muted" });
  const describe = () =>
    about.replaceChildren(`${offer.tables[table.value]} ${offer.opponents[opponent.value]}`);
  const teach = el("input", { type: "checkbox" });
  const fault = el("p", { class: "error", role: "alert" });
  opponent.addEventListener("change", describe);
  table.addEventListener("change", describe);
  teach.addEventListener("change", () => {
    // The lessons are true of the usual game, which is the first.
    if (teach.checked) [opponent.value, table.selectedIndex] = [GENTLEST, 0];
    table.disabled = teach.checked;
    describe();
  });
  describe();
  const form = el(
    "form",
    { class: "welcome" },
    el("div", { class: "fan", "aria-hidden": true }, BEST_HAND.map(cardFace)),
    el("h1", {}, "Welcome to Crib"),
    el("label", { for: "name" }, "Your name"),
    name,
    el(
      "div",
      { class: "pair" },
      el("label", { for: "game" }, "The game"),
      table,
      el("label", { for: "opponent" }, "Your opponent"),
      opponent,
    ),
    about,
    el("label", { class: "option" }, teach, "I am new to cribbage: teach me"),
    fault,
    el("button", { class: "primary" }, "Sit down and play"),
  );
  root.replaceChildren(form);
  return new Promise((resolve) => {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      preferences.set("guide", teach.checked ? "on" : "off");
      try {
        resolve(
          await post("/api/game/welcome", {
            name: name.value,
            opponent: opponent.value,
            table: table.value,
          }),
        );
      } catch (error) {
        fault.textContent = sentence(error);
      }
    });
  });
}
