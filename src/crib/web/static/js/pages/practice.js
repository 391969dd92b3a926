/** The player's own mistakes until they are learned, and then fresh puzzles. */

import { post } from "../api.js";
import { el } from "../dom.js";
import { PuzzleView } from "./parts/puzzle.js";
import { redraw, whose } from "./parts/who.js";
import { choices, Status, shortcuts, THINKING } from "./parts/widgets.js";

const KINDS = ["any", "daily", "toss", "play", "count"];
const SKIPS_KEPT = 200;

/** @param {HTMLElement} root @param {string} [asked] A kind of puzzle. */
export async function show(root, asked) {
  let kind = KINDS.find((each) => each === asked) ?? "any";
  let [right, tried] = [0, 0];
  /** @type {string[]} */
  let skip = [];
  /** @type {PuzzleView | undefined} */
  let view;
  const owner = await whose((name) => `This practice is ${name}’s.`, redraw);
  const progress = el("p", { class: "progress" });
  const [status, score, place] = [new Status(), el("p", { class: "muted" }), el("div")];

  async function fetchPuzzle() {
    let puzzle, wanted;
    do {
      wanted = kind;
      const daily = kind === "daily";
      const only = daily || kind === "any" ? null : kind;
      puzzle = await post("/api/practice/next", { kind: only, daily, skip });
    } while (wanted !== kind);
    const { id } = puzzle;
    skip = [...skip.slice(-SKIPS_KEPT), id];
    progress.textContent = puzzle.progress;
    const onMarked = (/** @type {boolean} */ unaided, /** @type {string} */ soFar) => {
      progress.textContent = soFar;
      skip = skip.filter((each) => each !== id);
      if (unaided) right += 1;
      score.textContent = `${right} of ${++tried} right without help.`;
    };
    const leaving = place.contains(document.activeElement);
    view = new PuzzleView(puzzle, onMarked, goOn);
    place.replaceChildren(view.node);
    if (leaving) view.heading.focus();
  }

  function next() {
    void status.run(fetchPuzzle, THINKING);
  }

  /** There is only one a day. */
  function goOn() {
    if (kind === "daily") kinds.querySelector("input")?.click();
    else next();
  }

  const kinds = choices("Kind of puzzle", KINDS, kind, (chosen) => {
    kind = chosen;
    next();
  });
  root.append(
    el("div", { class: "row spaced" }, el("h1", {}, "Practice"), score),
    owner,
    progress,
    kinds,
    status.node,
    place,
  );
  next();
  const digits = [0, 1, 2, 3, 4, 5].map((at) => [at + 1, () => view?.pick(at)]);
  return shortcuts({ ...Object.fromEntries(digits), h: () => view?.hint(), s: goOn });
}
