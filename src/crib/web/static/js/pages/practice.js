/** Puzzles: the player's own mistakes until they are learned, fresh ones, and the day's. */

import { post } from "../api.js";
import { announce, el } from "../dom.js";
import { shortcuts } from "../kit/keys.js";
import { button, buttons, choice, columns, field, form, note, notice, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { readdress } from "../navigation.js";
import { sit } from "../table/sit.js";
import { paragraphs, withSuits } from "./parts/hands.js";
import { countParts, puzzleCards } from "./parts/puzzle.js";
import { redraw, whose } from "./parts/who.js";

/** @import { Marking, ShownPuzzle } from "#answers" */
/**
 * @typedef {object} State
 * @property {string} kind One of KINDS, or "daily".
 * @property {string | null} habit The one that is being drilled.
 * @property {string[]} seen Puzzles not to be set again on this visit.
 * @property {HTMLElement} owner
 * @property {number} right
 * @property {number} tried
 * @property {ShownPuzzle} puzzle
 * @property {string[]} picked
 * @property {string} points As typed, for a count.
 * @property {string[]} gold The best cards, or those of one part of a count.
 * @property {string[] | null} hint
 * @property {Marking | null} marked
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

const KINDS = { any: "Mixed", toss: "Toss", play: "Play", count: "Count" };
const SEEN_KEPT = 200;

/** @param {string[] | number | undefined} best */
const cardsOf = (best) => (Array.isArray(best) ? best : []);

/** The part of the state that a new puzzle replaces. @param {Pick<State, "kind" | "habit" | "seen">} wanted */
async function nextPuzzle({ kind, habit, seen }) {
  const daily = kind === "daily";
  const only = daily || kind === "any" ? null : kind;
  const puzzle = await post("/api/practice/next", { kind: only, daily, habit, skip: seen });
  const { marked } = puzzle;
  const untouched = { picked: [], points: "", hint: null, gold: cardsOf(marked?.best) };
  return {
    kind,
    habit,
    seen: [...seen.slice(-SEEN_KEPT), puzzle.id],
    puzzle,
    marked,
    ...untouched,
  };
}

/** There is only one daily puzzle, so others follow it. @param {View} view @param {string} [kind] */
async function goOn(view, kind = view.state.kind === "daily" ? "any" : view.state.kind) {
  const before = view.state;
  await view.act(() => nextPuzzle({ ...before, kind }), "puzzle");
  if (view.signal.aborted || view.state.puzzle === before.puzzle) return;
  if (kind !== before.kind) readdress(kind === "any" ? "#/practice" : `#/practice/${kind}`);
  if (!document.activeElement?.matches("[type=radio]")) view.focus(".puzzle h2");
}

/** @param {State} state @param {string} words */
function leaveGone(state, words) {
  toast(words);
  return nextPuzzle(state);
}

/** @param {View} view */
function askHint(view) {
  const { state } = view;
  if (state.marked) return;
  return view.act(async () => {
    const hint = await post("/api/practice/hint", { id: state.puzzle.id });
    if ("gone" in hint) return leaveGone(state, hint.gone);
    const cards = cardsOf(hint.best);
    announce(hint.lines.join(" "));
    return { hint: hint.lines, picked: cards, gold: cards, points: String(hint.best) };
  }, "puzzle");
}

/** @param {View} view */
async function answer(view) {
  const { state } = view;
  const { puzzle, picked, points, hint } = state;
  await view.act(async () => {
    if (puzzle.kind === "toss" && picked.length < puzzle.to_toss)
      throw new Error(`Choose ${puzzle.to_toss === 1 ? "a card" : "two cards"} first.`);
    const given = puzzle.kind === "count" ? points : picked.join(" ");
    const asked = { id: puzzle.id, answer: given, helped: Boolean(hint) };
    const marked = await post("/api/practice/answer", asked);
    if ("gone" in marked) return leaveGone(state, marked.gone);
    announce(marked.lines.join(" "));
    return {
      marked,
      gold: cardsOf(marked.best),
      right: state.right + (marked.right && !hint ? 1 : 0),
      tried: state.tried + 1,
      // Its schedule now says when one like it comes back.
      seen: state.seen.filter((id) => id !== puzzle.id),
    };
  }, "puzzle");
  // The cards, with the best ringed, stay in sight.
  if (view.state.marked) view.focus(".puzzle .primary", { preventScroll: true });
}

/** @param {View} view @param {string | undefined} code */
function pick(view, code) {
  const { puzzle, picked, marked } = view.state;
  if (!code || marked || view.busy || !puzzle.choices.includes(code)) return;
  if (puzzle.kind === "play") {
    view.set({ picked: [code] });
    return void answer(view);
  }
  const others = picked.filter((each) => each !== code);
  view.set({ picked: picked.includes(code) ? others : [...others, code].slice(-puzzle.to_toss) });
  if (view.state.picked.length === puzzle.to_toss) view.focus(".puzzle .primary");
}

/** @param {State} state @param {View} view */
function question({ puzzle, points, hint }, view) {
  const { kind, question: label } = puzzle;
  const change = (/** @type {string} */ points) => view.set({ points });
  return form(
    () => answer(view),
    kind === "count"
      ? field({ label, value: points, change, inputmode: "numeric", required: true })
      : el("p", { class: "puzzle-question" }, label),
    buttons(
      button("Hint", () => askHint(view), { icon: "hint" }),
      button("Skip", () => goOn(view)),
      kind !== "play" && button(kind === "toss" ? "Toss" : "Answer", null, { kind: "primary" }),
    ),
    hint && notice(withSuits(hint.join(" ")), "gold"),
  );
}

/** @param {Marking} marked @param {View} view */
function marking({ right, lines, beats }, view) {
  const [verdict = "", ...reasons] = lines;
  const onward = view.state.kind === "daily" ? "More puzzles" : "Next puzzle";
  return el(
    "div",
    { class: "puzzle-marking stack" },
    notice(withSuits(verdict), right ? "good" : "info"),
    paragraphs(reasons),
    beats.length > 0 && countParts(beats, (gold) => view.set({ gold })),
    button(onward, () => goOn(view), { kind: "primary" }),
  );
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { kind, habit, puzzle, marked, right, tried } = state;
  const { position } = puzzle;
  const options = Object.entries(KINDS).map(([value, label]) => ({ value, label }));
  const change = (/** @type {string} */ chosen) => goOn(view, chosen);
  const playOn = () => view.act(() => sit({ position }), "puzzle");
  const asked = stack(
    el("h2", { tabindex: -1 }, puzzle.title),
    el("p", {}, withSuits(puzzle.situation.join(" "))),
    puzzleCards(state, (code) => pick(view, code)),
  );
  const answered = stack(
    marked ? marking(marked, view) : question(state, view),
    view.problem("puzzle"),
    el(
      "div",
      { class: "puzzle-progress" },
      tried > 0 && !habit && note(`${right} of ${tried} right without help.`),
      note((marked ?? puzzle).progress),
    ),
    position && button("Play on from here", playOn, { kind: "quiet" }),
  );
  return [
    kind !== "daily" &&
      !habit &&
      choice({ label: "Kind of puzzle", unlabelled: true, options, value: kind, change }),
    puzzle.habit && el("p", { class: "puzzle-question" }, puzzle.habit),
    el("section", { class: "puzzle", "data-key": puzzle.id }, columns(asked, answered)),
    state.owner,
  ];
}

/** @param {View} view */
function listenForKeys(view) {
  const digits = [0, 1, 2, 3, 4, 5].map((at) => [
    at + 1,
    () => pick(view, view.state.puzzle.hand[at]),
  ]);
  const keys = { ...Object.fromEntries(digits), h: () => askHint(view), s: () => goOn(view) };
  shortcuts(keys, view.signal);
}

/** @param {HTMLElement} root @param {string | undefined} asked A kind of puzzle. @param {URLSearchParams} query */
export function show(root, asked, query) {
  const kind = [...Object.keys(KINDS), "daily"].find((each) => each === asked) ?? "any";
  /** @returns {Promise<State>} */
  const load = async () => ({
    ...(await nextPuzzle({ kind, habit: query.get("habit"), seen: [] })),
    owner: await whose((name) => `This practice is ${name}’s.`, redraw),
    right: 0,
    tried: 0,
  });
  return mount(root, {
    title: (state) => (state.kind === "daily" ? "Daily puzzle" : "Practice"),
    back: "#/learn",
    wide: true,
    styles: ["pages/learn"],
    load,
    draw,
    start: listenForKeys,
  });
}
