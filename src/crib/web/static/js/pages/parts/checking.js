/** The state of the form for a game, which the server checks as it is filled in. */

import { post, sentence } from "../../api.js";
import { keepDraft } from "./draft.js";
import { figuresLine } from "./lines.js";

/** @import { FormCheck, FormTable } from "#answers" */
/** @import { Game } from "./draft.js" */
/**
 * @typedef {object} State
 * @property {Game} game
 * @property {FormTable[]} tables
 * @property {string[]} opponents Those who are offered at a tap.
 * @property {FormCheck} found What the last check said.
 * @property {string} typing The line that was being typed then. A fault in it is only a prompt.
 * @property {string[]} picking The lines whose keys are out.
 * @property {string} trouble Why nothing is saved yet.
 * @property {import("#answers").AddedGame | null} added The last game to be saved.
 * @property {boolean} begun Whether anything has been typed since.
 * @property {HTMLElement | null} owner
 */
/** @typedef {import("../../kit/mount.js").View<State>} View */

const PAUSE_MS = 300;

/** The state of a form that nobody has touched, but for its game and what it offers. */
export const untouched = () => ({
  found: { faults: {}, understood: {}, summary: "" },
  typing: "",
  picking: [],
  trouble: "",
  added: null,
  begun: false,
});

let timer = 0;

/** Check the form once the player pauses. @param {View} view */
export function checkSoon(view) {
  async function check() {
    const { game } = view.state;
    const found = await post("/api/games/check", game);
    const typing = document.activeElement?.closest(".checked-line")?.getAttribute("data-key") ?? "";
    if (game === view.state.game && !view.signal.aborted) view.set({ found, typing });
  }
  clearTimeout(timer);
  if (view.signal.aborted) return;
  timer = setTimeout(
    () => check().catch((error) => view.set({ trouble: sentence(error) })),
    PAUSE_MS,
  );
}

/** @param {View} view @param {(game: Game) => unknown} change Given a copy of the game to change. */
export function edit(view, change) {
  const game = structuredClone(view.state.game);
  change(game);
  if (!game.game) keepDraft(game);
  view.set({ game, trouble: "", begun: true });
  checkSoon(view);
}

/** @param {State} state @param {string} name @returns {import("./lines.js").Finding} */
export function finding({ found, typing }, name) {
  const [fault, read] = [found.faults[name], found.understood[name]];
  return {
    name,
    words: fault ?? (read ? `✓ ${read}` : ""),
    wrong: Boolean(fault) && name !== typing,
  };
}

/** @param {View} view @param {string} name @param {string} legend @param {string[]} labels @param {(game: Game) => string[] | undefined} values */
export function scoresLine(view, name, legend, labels, values) {
  return figuresLine(
    finding(view.state, name),
    legend,
    labels,
    values(view.state.game) ?? [],
    (at, value) => edit(view, (game) => values(game)?.splice(at, 1, value)),
  );
}

/**
 * Check the form and, if nothing is wrong, store it. Otherwise go to the first fault.
 * @param {View} view @param {(game: Game) => Promise<Partial<State> | void>} store
 */
export async function checkAndStore(view, store) {
  clearTimeout(timer);
  await view.act(async () => {
    const { game } = view.state;
    const found = await post("/api/games/check", game);
    if (!Object.keys(found.faults).length) return store(game);
    return { found, typing: "", trouble: "Nothing is saved yet: one line needs putting right." };
  }, "save");
  const fault = document.querySelector(".finding.error");
  fault?.closest("details")?.setAttribute("open", "");
  fault?.parentElement?.querySelector("input")?.focus({ preventScroll: true });
  fault?.scrollIntoView({ block: "center" });
}
