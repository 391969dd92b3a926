/** One side of the board: a name, a score, the last peggings, the crib, and a key for each score. */

import { el } from "../../dom.js";
import { nearLastTap } from "../../guard.js";
import { refusedAsDouble } from "./doubles.js";

/** @import { KeptBoard } from "#answers" */
/** @import { Tap } from "./taps.js" */

/** Scores below this take one tap. The rest take two. */
const FIRST_LARGE = 10;
const LARGEST = 29;
const DOUBLE_TAP_MS = 500;

/** The last tap on a large score. A small one then takes that key's place under the finger. */
let lastLarge = { at: -Infinity, isNear: nearLastTap() };

/** @param {number} from @param {number} to */
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/**
 * @param {KeptBoard} board
 * @param {number} side
 * @param {object} how
 * @param {boolean} how.turned Whether it faces the far side of the table.
 * @param {boolean} how.large Whether it shows the keys for large scores.
 * @param {Tap[]} how.waiting Taps that are not saved yet.
 * @param {(tap: Tap) => void} how.tap
 * @param {(large: boolean) => void} how.showLarge
 */
export function sidePanel(board, side, { turned, large, waiting, tap, showLarge }) {
  const { name, score, recent } = board.sides[side];
  const dealer = board.seats[board.dealer];

  /** @param {number} points */
  function key(points) {
    function onclick(/** @type {MouseEvent} */ event) {
      if (large) {
        lastLarge = { at: event.timeStamp, isNear: nearLastTap() };
        showLarge(false);
      } else if (event.timeStamp - lastLarge.at < DOUBLE_TAP_MS && lastLarge.isNear(event)) return;
      if (refusedAsDouble(event, `${points} for side ${side}`)) return;
      tap({ kind: "peg", seat: side, points });
    }
    return el("button", { "aria-label": `Peg ${points} for ${name}`, onclick }, points);
  }
  // "Back" lies where "10+" was, so a double tap on either pegs nothing.
  const other = el(
    "button",
    {
      class: "other-keys",
      "aria-label": large ? null : `Peg ${FIRST_LARGE} or more for ${name}`,
      onclick: () => showLarge(!large),
    },
    large ? "Back" : `${FIRST_LARGE}+`,
  );
  const scores = large ? range(FIRST_LARGE, LARGEST) : range(1, FIRST_LARGE - 1);

  const unsaved = waiting.filter(({ kind, seat }) => kind === "peg" && seat === side);
  const peggings = [
    ...recent.map((points) => el("span", {}, `+${points} `)),
    ...unsaved.map(({ points }) => el("span", { class: "unsaved" }, `+${points} `)),
  ];
  const crib = el(
    "button",
    { class: "kept-crib", onclick: () => tap({ kind: "crib", seat: board.next_dealer }) },
    el("strong", {}, el("bdi", {}, dealer.name), "’s crib"),
    " ",
    el("span", {}, "Pass it on"),
  );
  const head = el(
    "div",
    { class: "kept-head" },
    el("h2", {}, el("bdi", {}, name)),
    el("p", { class: "kept-score" }, score),
    el("p", { class: "kept-recent" }, peggings.reverse()),
    dealer.side === side && crib,
  );
  const look = `kept-side side-${side}${turned ? " turned" : ""}${large ? " large" : ""}`;
  return el(
    "section",
    { class: look, "aria-label": name, "data-key": side },
    head,
    el("div", { class: "kept-keys" }, scores.map(key), other),
  );
}
