/** Putting a slip right. The server words the question, and changes nothing until it is agreed. */

import { post } from "../../api.js";
import { ask } from "../../dialog.js";
import { toast } from "../../kit/toast.js";
import { thisVisit } from "../../navigation.js";

/** @import { Question } from "#answers" */
/**
 * The routes that answer with a question until it is agreed.
 * @typedef {"/api/games/delete" | "/api/games/correct" | "/api/games/amend" | "/api/club/delete" | "/api/night/delete" | "/api/players/rename" | "/api/players/merge" | "/api/players/separate" | "/api/players/remove" | "/api/changes/undo" | "/api/changes/forget" | "/api/backups/delete" | "/api/guest/enter" | "/api/guest/remove" | "/api/guest/sign-out-others"} AsksFirst
 */

export const UNCHANGED = "Nothing was changed.";

/** @param {Question} question */
export async function agrees({ title, lines, button }) {
  return (await ask(title, lines, ["No, leave it", button])) === 1;
}

/**
 * Post a change, and put any question to the player.
 * @param {AsksFirst} path @param {object} body
 * @returns {Promise<{lines: string[], change?: number | null} | null>} Null if they said no.
 */
export async function confirmed(path, body) {
  let answer = await post(path, body);
  while (answer.question) {
    if (!(await agrees(answer.question))) return null;
    answer = await post(path, { ...body, agreed: true });
  }
  return answer;
}

/**
 * Say in a toast what was done, with Undo if it can be undone.
 * @param {{lines: string[], change?: number | null}} done
 * @param {() => unknown} refresh Called once it has been undone, unless the player has gone elsewhere meanwhile.
 */
export function tellOf({ lines, change }, refresh) {
  async function undo() {
    const visit = thisVisit();
    const undone = await confirmed("/api/changes/undo", { change });
    if (!undone) return UNCHANGED;
    if (!visit.isOver()) await refresh();
    return undone.lines.join(" ");
  }
  toast(lines.join(" "), change ? { undo } : {});
}
