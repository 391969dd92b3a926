/** A first visit, which asks only a name, and the guided game. */

import { cardFace } from "../../cards.js";
import { el } from "../../dom.js";
import { button, field, form } from "../../kit/kit.js";
import { sit } from "../../table/sit.js";

/** @typedef {Pick<import("../../kit/mount.js").View<{name: string}>, "state" | "set" | "act" | "problem">} Naming */

const BEST_HAND = ["5C", "5D", "JS", "5H", "5S"];
/** The lessons are true of this game. */
const TAUGHT = { table: "standard", counting: "auto", opponent: "novice", match: "off" };

/** @param {{name?: string}} [who] */
export async function startGuided(who) {
  await sit({ ...who, ...TAUGHT, afresh: true, guided: true });
}

/** @param {string} name As typed. */
export function named(name) {
  if (!name.trim()) throw new Error("Please type your name first.");
  return { name };
}

/** @param {Naming} view */
export function nameField(view) {
  const change = (/** @type {string} */ name) => view.set({ name });
  return field({ label: "Your name", value: view.state.name, change, autocomplete: "nickname" });
}

/** The best hand in cribbage, fanned on the baize. */
export function bestHand() {
  return el("div", { class: "best-hand", "aria-hidden": true }, BEST_HAND.map(cardFace));
}

/** @param {Naming} view @param {{guided?: boolean}} [how] Whether the guided game was asked for. */
export function welcome(view, { guided } = {}) {
  const play = () => view.act(() => sit({ ...named(view.state.name), afresh: true }), "name");
  const teach = () => view.act(() => startGuided(named(view.state.name)), "name");
  return form(
    guided ? teach : play,
    bestHand(),
    nameField(view),
    view.problem("name"),
    button(guided ? "Start the guided game" : "Play", null, { kind: "primary", big: true }),
    !guided && button("Teach me as I play", teach, { icon: "learn" }),
  );
}
