/**
 * The screen as the board of a game with real cards. It has three parts: the far side, the middle
 * and the near side. When the game is won, every button is in the middle, where no key has been.
 */

import { post, sentence } from "../api.js";
import { announce, el } from "../dom.js";
import { refuse } from "../guard.js";
import { icon, iconButton } from "../kit/kit.js";
import { island, mount } from "../kit/mount.js";
import { dismissToast, toast } from "../kit/toast.js";
import { thisVisit } from "../navigation.js";
import * as preferences from "../preferences.js";
import { confetti, picture } from "../table/art.js";
import { Board } from "../table/board.js";
import { reduced } from "../table/motion.js";
import { keepAwake } from "./scoreboard/awake.js";
import { countHand } from "./scoreboard/count.js";
import { askBestHands, showMenu, showSteps } from "./scoreboard/dialogs.js";
import { refusedAsDouble } from "./scoreboard/doubles.js";
import { sidePanel } from "./scoreboard/side.js";
import { failedWith, TapQueue } from "./scoreboard/taps.js";

/** @import { KeptBoard, KeptEnding } from "#answers" */
/** @import { Tap } from "./scoreboard/taps.js" */
/**
 * @typedef {object} State
 * @property {KeptBoard} board As it was last saved.
 * @property {TapQueue} queue
 * @property {Board} track
 * @property {boolean[]} large By side, whether it shows the keys for large scores.
 * @property {boolean} turned Whether the far side faces away.
 * @property {boolean} awake
 * @property {Element | null} shower Confetti, if the game was won just now.
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

const HOP_MS = 450;
/** The track may have this share of the screen's height. */
const TRACK_SHARE = 0.185;

/** Show a board that has been saved. @param {KeptBoard} board @param {View} view */
function showSaved(board, view) {
  const before = view.state.board;
  const { ending, steps, sides } = board;
  if (steps.length !== before.steps.length) {
    const news = steps.length > before.steps.length ? steps.at(-1) : "Undone.";
    const scores = sides.map(({ name, score }) => `${name} ${score}`).join(", ");
    announce(`${ending?.headline ?? news} ${scores}.`);
  }
  if (ending && !before.ending) view.set({ board, shower: island(confetti(ending.moment)) });
  else view.set({ board, shower: null });
}

/** Send any taps that wait, and catch up with other windows. @param {View} view */
function send(view) {
  void view.state.queue.send({
    signal: view.signal,
    saved: (board) => view.signal.aborted || showSaved(board, view),
    failed(error) {
      // With no answer at all, the top of the page already says so.
      if (!failedWith(error, [0])) toast(sentence(error), { failed: true });
      view.set({});
    },
  });
}

/** @param {View} view @param {...Tap} taps */
function take(view, ...taps) {
  view.state.queue.add(...taps);
  view.set({});
  send(view);
}

/** @param {State} state */
function drawTrack({ board, track }) {
  if (!track.node.isConnected) return;
  const { sides, target } = board;
  const pegging = {
    rules: { target, sides: sides.length, lowball: false },
    aim: `First to ${target}`,
    sides: sides.map(({ name }, colour) => ({ name, colour })),
    scores: sides.map(({ score }) => score),
    backPegs: sides.map(({ back_peg }) => back_peg),
    skunkLines: board.skunk_lines.slice(0, 2),
    par: [],
    hopMs: reduced.matches ? 0 : HOP_MS,
  };
  track.show(pegging, innerHeight * TRACK_SHARE);
}

/** @param {View} view */
function openMenu(view) {
  function turn() {
    const turned = !view.state.turned;
    preferences.set("farSide", turned ? "turned" : "upright");
    view.set({ turned });
  }
  const giveUp = () =>
    view.act(async () => {
      const visit = thisVisit();
      const { notice } = await post("/api/scorekeeper/give-up", { id: view.state.board.id });
      visit.go("#/", { replace: true });
      toast(notice);
    });
  return showMenu(view.state, { turn, giveUp });
}

/** Undo, the count or the best hands, and the menu. @param {State} state @param {View} view */
function tools({ board, queue }, view) {
  const canUndo = Boolean(board.undo) || queue.waiting.length > 0;
  /** @param {Event & {currentTarget: Element}} event */
  function undo(event) {
    if (!canUndo) refuse(event.currentTarget);
    else if (!refusedAsDouble(event, "undo")) take(view, { kind: "undo" });
  }
  const count = () => countHand(board, (tap) => take(view, tap));
  const best = async () => take(view, ...(await askBestHands(board)));
  return el(
    "div",
    { class: "kept-tools" },
    el(
      "button",
      { class: "kept-undo", "aria-disabled": !canUndo, onclick: undo },
      icon("undo"),
      el("span", {}, board.undo || "Undo"),
    ),
    board.ending
      ? el("button", { onclick: best }, "Best hands")
      : el("button", { onclick: count }, "Count a hand"),
    iconButton("menu", "Menu", () => openMenu(view)),
  );
}

/** The far side, the middle and the near side, in play. @param {State} state @param {View} view */
function inPlay({ board, queue, track, large, turned }, view) {
  const [first, far, third] = board.sides.map((_, side) =>
    sidePanel(board, side, {
      turned: turned && side === 1,
      large: large[side],
      waiting: queue.waiting,
      tap: (tap) => take(view, tap),
      showLarge: (on) => view.set({ large: large.map((was, at) => (at === side ? on : was)) }),
    }),
  );
  return { far: [far], middle: track.node, near: [third, first] };
}

/** The same three parts, once the game is won. @param {KeptEnding} ending @param {View} view */
function ended({ headline, moment, score, record, game, next_crib }, view) {
  const again = () =>
    view.act(async () => {
      const visit = thisVisit();
      const next = await post("/api/scorekeeper/again", { id: view.state.board.id });
      visit.go(`#/score/${next.id}`, { replace: true });
    });
  const words = el("div", {}, el("h2", {}, headline), el("p", {}, score));
  const saved = game ? "It is saved in everyone’s career." : "It is not in anyone’s career.";
  const label = [el("strong", {}, "Play again"), " ", el("span", {}, next_crib)];
  return {
    far: [el("div", { class: "kept-winner" }, picture(moment), words)],
    middle: el(
      "div",
      { class: "kept-next" },
      el("button", { onclick: again }, label),
      el("a", { class: "button", href: "#/" }, "Finish"),
    ),
    near: [
      el(
        "div",
        { class: "kept-record" },
        view.state.track.node,
        record.map((line) => el("strong", {}, line)),
        el("p", {}, saved),
      ),
    ],
  };
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { board, awake, shower } = state;
  const { far, middle, near } = board.ending ? ended(board.ending, view) : inPlay(state, view);
  queueMicrotask(() => drawTrack(view.state)); // It needs its width, so it must be on the page.
  return el(
    "div",
    { class: "kept", "data-sides": board.sides.length, "data-immovable": true },
    el("h1", { class: "unseen" }, "Keeping score"),
    el("div", { class: "kept-far" }, far),
    el(
      "div",
      { class: "kept-middle" },
      middle,
      tools(state, view),
      !awake && el("p", { class: "kept-asleep" }, "This browser cannot keep the screen awake."),
    ),
    el("div", { class: "kept-near" }, near),
    shower,
  );
}

/** @param {View} view */
function start(view) {
  const { signal } = view;
  dismissToast();
  view.state.track.node.addEventListener("click", () => showSteps(view.state.board));
  addEventListener("resize", () => drawTrack(view.state), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || send(view), { signal });
  keepAwake(signal, (awake) => awake === view.state.awake || view.set({ awake }));
  if (view.state.queue.waiting.length > 0) send(view);
}

/** @param {HTMLElement} root @param {string} id */
export function show(root, id) {
  return mount(root, {
    title: "Keeping score",
    back: "#/",
    bare: true,
    styles: ["result", "pages/learn", "pages/count", "pages/scoreboard"],
    /** @returns {Promise<State>} */
    async load() {
      const [queue, track] = [new TapQueue(id), new Board()];
      island(track.node);
      const board = await queue.sendOnce();
      const turned = preferences.get("farSide") === "turned";
      const large = board.sides.map(() => false);
      return { board, queue, track, large, turned, awake: true, shower: null };
    },
    draw,
    start,
  });
}
