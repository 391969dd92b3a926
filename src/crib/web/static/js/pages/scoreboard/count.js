/** Counting a disputed hand from its cards, and pegging it. */

import { post, sentence } from "../../api.js";
import { smallCard } from "../../cards.js";
import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { refuse } from "../../guard.js";
import { button, buttons, choice, notice } from "../../kit/kit.js";
import { patch } from "../../kit/patch.js";
import { combinationEntry } from "../../table/show.js";
import { pack } from "../parts/pack.js";

/** @import { CountedHand, KeptBoard } from "#answers" */
/** @import { Tap } from "./taps.js" */

const HAND = 4;
const KINDS = [
  { value: "hand", label: "A hand" },
  { value: "crib", label: "The crib" },
];

/** @param {KeptBoard} board @param {(tap: Tap) => void} tap */
export function countHand(board, tap) {
  const body = el("div", { class: "stack kept-count" });
  /** The starter is the last. @type {string[]} */
  let picked = [];
  let kind = "hand";
  /** @type {{counted?: CountedHand, failure?: string}} */
  let answer = {};
  let asked = 0;

  async function count() {
    const turn = ++asked;
    answer = {};
    draw();
    const request = { text: picked.join(" "), crib: kind === "crib" };
    const found = await post("/api/scorekeeper/count", request).then(
      (counted) => ({ counted }),
      (error) => ({ failure: sentence(error) }),
    );
    if (turn !== asked) return;
    answer = found;
    draw();
  }

  /** @param {string} code */
  function toggle(code) {
    if (picked.includes(code)) picked = picked.filter((each) => each !== code);
    else if (picked.length > HAND) return refuse(body);
    else picked = [...picked, code];
    [asked, answer] = [asked + 1, {}];
    draw();
  }

  /** @param {number} points */
  function pegButtons(points) {
    return board.seats.map(({ name }, seat) =>
      button(`Peg ${points} for ${name}`, ({ detail }) => {
        // These take the pack's place, so the starter's double tap may land on one.
        if (detail > 1) return refuse(body);
        tap({ kind: "hand", seat, points });
        body.closest("dialog")?.close();
      }),
    );
  }

  /** @param {CountedHand} counted */
  function result({ points, combinations, aloud }) {
    const change = () => {
      answer = {};
      draw();
    };
    return [
      el("h3", { role: "status" }, points ? `It counts ${points}` : "It counts nothing"),
      points > 0 && buttons(pegButtons(points)),
      points > 0 && el("ul", {}, combinations.map(combinationEntry)),
      points > 0 && el("p", {}, aloud),
      button("Change the cards", change, { kind: "quiet" }),
    ];
  }

  function draw() {
    const wanted = picked.length < HAND ? "Tap the four cards." : "Now tap the starter.";
    const cards = el(
      "p",
      { class: "kept-picked" },
      picked.slice(0, HAND).map(smallCard),
      picked.length > HAND
        ? [el("span", {}, "Starter"), smallCard(picked[HAND])]
        : el("span", {}, wanted),
    );
    const change = (/** @type {string} */ chosen) => {
      kind = chosen;
      return picked.length > HAND ? count() : draw();
    };
    const pick = (/** @type {string} */ code) => {
      const before = picked.length;
      toggle(code);
      if (before === HAND && picked.length > HAND) void count();
    };
    const parts = el(
      "div",
      {},
      choice({ label: "What is it?", unlabelled: true, options: KINDS, value: kind, change }),
      cards,
      answer.failure && notice(answer.failure, "bad"),
      answer.counted ? result(answer.counted) : pack(picked, pick),
    );
    patch(body, [...parts.childNodes]);
  }

  draw();
  return ask("Count a hand", [body]);
}
