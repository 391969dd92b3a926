/** The whole pack, to pick cards from. It is one stop for Tab, and the arrow keys move within it. */

import { el } from "../../dom.js";
import { cardWord } from "./hands.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = [..."SHDC"];
const MOVES = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
  ["ArrowUp", -RANKS.length],
  ["ArrowDown", RANKS.length],
]);

/** @param {KeyboardEvent & {currentTarget: HTMLElement, target: HTMLButtonElement}} event */
function steer(event) {
  const move = MOVES.get(event.key);
  if (!move) return;
  event.preventDefault();
  const all = [...event.currentTarget.querySelectorAll("button")];
  all[all.indexOf(event.target) + move]?.focus();
}

/** @param {string[]} picked @param {(code: string) => void} toggle */
export function pack(picked, toggle) {
  /** @param {string} code */
  function cardButton(code) {
    const state = { "aria-pressed": picked.includes(code), tabindex: code === "AS" ? 0 : -1 };
    return el("button", { type: "button", onclick: () => toggle(code), ...state }, cardWord(code));
  }
  const suits = SUITS.map((suit) =>
    el(
      "div",
      {},
      RANKS.map((rank) => cardButton(rank + suit)),
    ),
  );
  const named = { class: "whole-pack", role: "toolbar", "aria-label": "The pack" };
  return el("div", { ...named, onkeydown: steer }, suits);
}
