/** The whole pack, to pick cards from. It is one stop for Tab, and the arrow keys move within it. */

import { el } from "../../dom.js";
import { cardWord } from "./hands.js";

const RANKS = [..."A23456789TJQK"];
const CODES = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const MOVES = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["ArrowUp", -RANKS.length],
  ["ArrowDown", RANKS.length],
]);

/** @param {(code: string) => void} toggle */
export function pack(toggle) {
  const buttons = CODES.map((code, at) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const move = MOVES.get(event.key);
      if (!move) return;
      event.preventDefault();
      buttons[at + move]?.focus();
    };
    const onfocus = () => {
      for (const [place, each] of buttons.entries()) each.tabIndex = place === at ? 0 : -1;
    };
    const state = {
      type: "button",
      "aria-pressed": false,
      tabindex: at ? -1 : 0,
    };
    return el(
      "button",
      { ...state, onclick: () => toggle(code), onkeydown, onfocus },
      cardWord(code),
    );
  });
  const suits = [0, 1, 2, 3].map((suit) =>
    el("div", {}, buttons.slice(suit * RANKS.length, (suit + 1) * RANKS.length)),
  );
  return {
    node: el("div", { class: "whole-pack", role: "toolbar", "aria-label": "The pack" }, suits),
    /** @param {string[]} picked */
    mark(picked) {
      for (const [at, code] of CODES.entries())
        buttons[at]?.setAttribute("aria-pressed", String(picked.includes(code)));
    },
  };
}
