/** Going from a page to the next game. */

import { get, post } from "../../api.js";
import { ask } from "../../dialog.js";
import { abandon } from "../../table/dialogs.js";

/** Start it now, unless there is an unfinished game that the player would keep. @param {string} words What comes next. */
export async function start(words) {
  /** @type {{game: number | null, in_match: boolean}} */
  const { game, in_match } = await get("/api/next");
  if (game === null) await post("/api/game/new");
  else {
    const choice = await ask("You have a game in play", [words], ["Finish it first", "Abandon it"]);
    if (choice < 0 || (choice === 1 && !(await abandon({ game, in_match })))) return undefined;
  }
  location.hash = "#/";
  return undefined;
}
