/** A list of the player's games, each a row that opens its page. */

import { get } from "../../api.js";
import { el } from "../../dom.js";
import { face } from "../../faces.js";
import { badge, button, list, row } from "../../kit/kit.js";

/** @import { GameRow, PageOfGames } from "#answers" */

/** @param {GameRow} listed */
function gameRow(listed) {
  const { game, rivals, rival_kind: kind, line, badge: word, won, score, their_score } = listed;
  const scores = score !== null && !listed.resigned && el("small", {}, `${score}–${their_score}`);
  return row({
    lead: face(rivals, kind),
    title: el("bdi", {}, rivals),
    line,
    end:
      word &&
      el("span", { class: "game-ending" }, badge(word, won ? "good" : undefined), " ", scores),
    href: `#/games/${game}`,
    key: game,
  });
}

/**
 * @template {PageOfGames} State
 * @param {import("../../kit/mount.js").View<State>} view
 * @param {string} [filter] More of the query for /api/games.
 */
export function gameList(view, filter = "") {
  const { games, more } = view.state;
  async function showOlder() {
    await view.act(async () => {
      const older = await get(`/api/games?mine=true&before=${games.at(-1)?.game}${filter}`);
      return /** @type {Partial<State>} */ ({
        games: [...games, ...older.games],
        more: older.more,
      });
    });
    view.focus(`a[href="#/games/${view.state.games[games.length]?.game}"]`);
  }
  return [list(games.map(gameRow)), more && button("Show older games", showOlder)];
}
