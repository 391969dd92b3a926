/** A game's tables, as large as the screen allows, for the whole room to read. */

import { el } from "../../dom.js";
import { shortcuts } from "../../kit/keys.js";
import { button, note } from "../../kit/kit.js";
import { dismissToast } from "../../kit/toast.js";
import { keepAwake } from "../scoreboard/awake.js";
import { backToTables, gameStepper, shownGame } from "./place.js";
import { asides, inPlay, tableList } from "./tables.js";

/** @import { View } from "./place.js" */

/** A table's height, and the width of its number and margins and of a letter, in ems. */
const [TABLE_HEIGHT, BESIDE_NAMES, LETTER] = [2.7, 3.2, 0.66];
/** A longer name is cut short, so that it does not shrink all the rest. */
const LONGEST_NAME = 20;
const MOST_COLUMNS = 6;

/** Aborted when the room's view is closed. @type {AbortController | null} */
let showing = null;

/** Choose the number of columns that gives the largest names. */
function fit() {
  const list = /** @type {HTMLElement | null} */ (
    document.querySelector(".night-room .night-tables")
  );
  if (!list) return;
  const lengths = [...list.querySelectorAll("bdi")].map((name) => name.textContent.length);
  const width = BESIDE_NAMES + LETTER * Math.min(Math.max(...lengths), LONGEST_NAME);
  let best = { size: 0, columns: 1, rows: 1 };
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const rows = Math.ceil(list.childElementCount / columns);
    const size = Math.min(
      list.clientHeight / rows / TABLE_HEIGHT,
      list.clientWidth / columns / width,
    );
    if (size > best.size) best = { size, columns, rows };
  }
  list.style.fontSize = `${best.size}px`;
  list.style.gridTemplate = `repeat(${best.rows}, minmax(0, 1fr)) / repeat(${best.columns}, minmax(0, 1fr))`;
}

function stopShowing() {
  showing?.abort();
  showing = null;
  document.body.classList.remove("showing-room");
  if (document.fullscreenElement) void document.exitFullscreen();
}

/** @param {View} view */
function close(view) {
  stopShowing();
  backToTables(view);
}

/** @param {View} view */
function startShowing(view) {
  dismissToast();
  showing = new AbortController();
  const { signal } = showing;
  document.body.classList.add("showing-room");
  view.signal.addEventListener("abort", stopShowing, { signal });
  addEventListener("resize", fit, { signal });
  const press = (/** @type {string} */ key) => () =>
    /** @type {HTMLElement | null} */ (
      document.querySelector(`.night-stepper [data-key=${key}]`)
    )?.click();
  shortcuts(
    { escape: () => close(view), arrowleft: press("back"), arrowright: press("next") },
    signal,
  );
  // An iPhone has no full screen, and no browser grants it after a reload.
  document.documentElement.requestFullscreen?.().catch(() => {});
  queueMicrotask(() =>
    keepAwake(signal, (awake) => awake === view.state.awake || view.set({ awake })),
  );
}

/** @param {View} view */
export function room(view) {
  if (!showing && !view.signal.aborted) startShowing(view);
  queueMicrotask(fit);
  const game = shownGame(view.state);
  return el(
    "div",
    { class: "night-room" },
    el("h1", { class: "unseen" }, view.state.night.name),
    el(
      "header",
      {},
      gameStepper(view),
      inPlay(view),
      button("Close", () => close(view)),
    ),
    tableList(game),
    asides(game),
    !view.state.awake && note("This browser cannot keep the screen awake."),
  );
}
