/** One rivalry: the record at a glance, a way to play again, and the games. */

import { get } from "../api.js";
import { face } from "../faces.js";
import { button, columns, note, page, section, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { gameList } from "./parts/game-list.js";
import { followFriends, loadFriends, rematchButtons } from "./parts/rematch.js";

/** @import { Friend, PageOfGames, Rivalry } from "#answers" */
/** @typedef {Rivalry & PageOfGames & {friends: Friend[]}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const GAMES_AT_FIRST = 5;

/** @param {State} state @param {View} view */
function waysToPlay({ rival: { id, name, kind }, can_sit: canSit, friends }, view) {
  const look = /** @type {const} */ ({ kind: "primary", big: true });
  if (kind === "computer") return [canSit && button(`Play ${name}`, `#/new?opponent=${id}`, look)];
  const who = encodeURIComponent(name);
  const add = button("Add a game from a real table", `#/add?opponent=${who}`, { kind: "quiet" });
  const friend = friends.find((each) => each.id === id);
  if (friend) return [note(friend.line), ...rematchButtons(friend, name, view, true), add];
  return [button(`Play ${name}`, canSit ? `#/new/people?with=${who}` : "#/friends", look), add];
}

/** @param {HTMLElement} root @param {string} id */
export function show(root, id) {
  const against = `against=${encodeURIComponent(id)}`;

  /** @returns {Promise<State>} */
  async function load() {
    const [rivalry, friends] = await Promise.all([get(`/api/rivalry?${against}`), loadFriends()]);
    const { games, more, player } = await get(`/api/games?mine=true&${against}`);
    const first = games.slice(0, GAMES_AT_FIRST);
    return {
      ...rivalry,
      ...friends,
      player,
      games: first,
      more: more || first.length < games.length,
    };
  }

  /** @param {State} state @param {View} view */
  function draw(state, view) {
    const { rival, report } = state;
    const [figures, ...rest] = report.blocks;
    const summary = stack(
      figures && reportBody([figures]),
      waysToPlay(state, view),
      reportBody(rest),
    );
    const head = { title: report.title, back: "#/people", lead: face(rival.name, rival.kind) };
    const games = state.games.length > 0 && section("Your games", gameList(view, `&${against}`));
    return page({ ...head, wide: true }, columns(summary, games));
  }

  const frame = {
    title: "People",
    back: "#/people",
    bare: true,
    styles: [...REPORT_STYLES, "pages/game"],
  };
  return mount(root, { ...frame, load, draw, start: followFriends });
}
