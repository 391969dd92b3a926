/** The first start: a name, an opponent, and whether to be taught. */

import { post, sentence } from "../api.js";
import { cardFace } from "../cards.js";
import { el } from "../dom.js";
import * as preferences from "../preferences.js";
import { capital } from "./scene.js";

const BEST_HAND = ["5C", "5D", "JS", "5H", "5S"];
const GENTLEST = "novice";

/**
 * @param {HTMLElement} root
 * @param {import("./types.js").Welcome} offer
 * @returns {Promise<import("./types.js").State>}
 */
export function welcome(root, offer) {
  const name = el("input", { id: "name", value: offer.name, autocomplete: "given-name" });
  const names = Object.keys(offer.opponents);
  const opponent = el(
    "select",
    { id: "opponent", "aria-describedby": "about" },
    names.map((value) =>
      el("option", { value, selected: value === offer.opponent }, capital(value)),
    ),
  );
  const about = el("p", { id: "about", class: "muted" });
  const describe = () => about.replaceChildren(offer.opponents[opponent.value] ?? "");
  const teach = el("input", { type: "checkbox" });
  const fault = el("p", { class: "error", role: "alert" });
  opponent.addEventListener("change", describe);
  teach.addEventListener("change", () => {
    if (teach.checked) opponent.value = GENTLEST;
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
    el("label", { for: "opponent" }, "Your opponent"),
    opponent,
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
        resolve(await post("/api/game/welcome", { name: name.value, opponent: opponent.value }));
      } catch (error) {
        fault.textContent = sentence(error);
      }
    });
  });
}
