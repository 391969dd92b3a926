/** One rivalry: the record at a glance, a way to play again, and the games. */

import { get } from "../api.js";
import { face } from "../faces.js";
import { button, columns, page, section, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { gameList } from "./parts/game-list.js";

/** @import { PageOfGames, Rivalry } from "#answers" */
/** @typedef {Rivalry & PageOfGames} State */

const GAMES_AT_FIRST = 5;

/** @param {Rivalry} rivalry */
function waysToPlay({ rival: { id, name, kind }, can_sit: canSit }) {
  const look = /** @type {const} */ ({ kind: "primary", big: true });
  if (kind === "computer") return [canSit && button(`Play ${name}`, `#/new?opponent=${id}`, look)];
  const who = encodeURIComponent(name);
  const add = button("Add a game from a real table", `#/add?opponent=${who}`, { kind: "quiet" });
  return [button(`Play ${name}`, canSit ? `#/new/people?with=${who}` : "#/friends", look), add];
}

/** @param {HTMLElement} root @param {string} id */
export function show(root, id) {
  const against = `against=${encodeURIComponent(id)}`;

  /** @returns {Promise<State>} */
  async function load() {
    const rivalry = await get(`/api/rivalry?${against}`);
    const { games, more, player } = await get(`/api/games?mine=true&${against}`);
    const first = games.slice(0, GAMES_AT_FIRST);
    return { ...rivalry, player, games: first, more: more || first.length < games.length };
  }

  /** @param {State} state @param {import("../kit/mount.js").View<State>} view */
  function draw(state, view) {
    const { rival, report } = state;
    const [figures, ...rest] = report.blocks;
    const summary = stack(figures && reportBody([figures]), waysToPlay(state), reportBody(rest));
    const head = { title: report.title, back: "#/people", lead: face(rival.name, rival.kind) };
    const games = section("Your games", gameList(view, `&${against}`));
    return page({ ...head, wide: true }, columns(summary, games));
  }

  const frame = {
    title: "People",
    back: "#/people",
    bare: true,
    styles: [...REPORT_STYLES, "pages/game"],
  };
  return mount(root, { ...frame, load, draw });
}
