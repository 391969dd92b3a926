/** Adding a game from a real table, at whatever detail is remembered. */

import { get, post } from "../api.js";
import { device } from "../device.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { button, buttons, list, note, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { checkAndStore, checkSoon, untouched } from "./parts/checking.js";
import { blankGame, draft, keepDraft } from "./parts/draft.js";
import { gameForm } from "./parts/game-form.js";
import { whose } from "./parts/who.js";

/** @import { State, View } from "./parts/checking.js" */

const ABOUT = "If you add any deals that you remember, the coach grades what you did with them.";

const JOIN = "Add my deals to it";
const ANYWAY = "Add it anyway";

/** Ask about the game that the opponent added. @param {import("#answers").AddedGame} added */
async function whatToDo({ lines, can_join }) {
  const choices = [can_join ? JOIN : "Do not add it", ANYWAY];
  return choices[await ask("Is this the same game?", lines, choices)];
}

/** @param {View} view */
async function save(view) {
  await checkAndStore(view, async (game) => {
    let added = await post("/api/games/add", game);
    const choice = added.may_be_another && (await whatToDo(added));
    if (choice === JOIN || choice === ANYWAY) {
      const answer = { same_game: choice === JOIN, anyway: choice === ANYWAY };
      added = await post("/api/games/add", { ...game, ...answer });
    } else if (added.can_join) {
      return { trouble: "It has not been saved yet." };
    } else if (added.may_be_another) {
      keepDraft(null);
      return { trouble: "It was not added a second time." };
    }
    keepDraft(null);
    const { date, table, opponent, others } = game;
    const result = game.result.map(() => "");
    return { ...untouched(), game: blankGame({ date, table, opponent, others, result }), added };
  });
  if (view.state.added && !view.state.begun) {
    view.focus(".saved-game");
    scrollTo(0, 0);
  }
}

/** It stays while the next is typed, since taking it away would make that line jump. @param {State} state */
function lastSaved({ added, begun }) {
  if (!added) return null;
  const saved = device.stores ? "Saved" : "Added";
  return el(
    "section",
    { class: "saved-game sheet stack", role: "status", tabindex: -1 },
    el("h2", {}, begun ? `The last game was ${saved.toLowerCase()}` : saved),
    el("p", {}, added.lines.join(" ")),
    buttons(
      added.review && button("Review it", `#/games/${added.review}`),
      button("Past games", "#/games"),
    ),
  );
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const importing = { title: "Import a file or a sheet of results", href: "#/games/import" };
  return [
    lastSaved(state),
    state.owner,
    gameForm(view, "Save the game", () => save(view)),
    note(ABOUT),
    list([row({ icon: "share", ...importing })]),
  ];
}

/** @param {HTMLElement} root @param {string} [against] The id of the opponent. */
export function show(root, against = "") {
  let recheck = () => {};
  /** @returns {Promise<State>} */
  async function load() {
    const [owner, { tables, opponents }] = await Promise.all([
      whose(
        (name) => `This game will be ${name}’s.`,
        () => recheck(),
      ),
      get(`/api/games/form?against=${encodeURIComponent(against)}`),
    ]);
    const game = draft() ?? blankGame({ opponent: opponents[0] ?? "" });
    return { ...untouched(), game, tables, opponents, owner };
  }
  /** @param {View} view */
  function start(view) {
    recheck = () => checkSoon(view);
    recheck();
  }
  return mount(root, {
    title: "Add a game",
    back: "#/me",
    styles: ["pages/lines"],
    load,
    draw,
    start,
  });
}
