/** Sitting down at a game, from any page. */

import { post } from "../api.js";
import { go, thisVisit } from "../navigation.js";
import * as person from "../person.js";

/** Two tabs that press Play within this long of each other may be in each other's way. */
const AT_ONCE_MS = 3000;

/** The request with which this tab first got a person. @type {{body: object, game: number, at: number} | undefined} */
let firstUse;
/** What was said while there was no table to show it. @type {string[]} */
const unread = [];
/** @type {((notice: string) => void) | undefined} */
let showing;

/** Say something at the table, now or when the player next sits down. @param {string} notice */
export function tell(notice) {
  if (showing) showing(notice);
  else unread.push(notice);
}

/** @param {(notice: string) => void} show @param {AbortSignal} left */
export function showNotices(show, left) {
  showing = show;
  left.addEventListener("abort", () => (showing = undefined));
  unread.splice(0).forEach(tell);
}

/** Go to the game that is asked for. A refusal is thrown. @param {object} body As for /api/table/sit. */
export async function sit(body) {
  const visit = thisVisit();
  const first = !person.id();
  const { game, notices, person: seated } = await post("/api/table/sit", body);
  person.become(seated);
  firstUse = first ? { body, game, at: performance.now() } : undefined;
  if (visit.isOver()) return;
  unread.push(...notices);
  goTo(game);
}

/** On a host, two first tabs become two guests, and the browser keeps only the second's cookie. */
export function sitAgainAfterFirstUse() {
  if (!firstUse || performance.now() - firstUse.at > AT_ONCE_MS) return false;
  const { body, game } = firstUse;
  firstUse = undefined;
  const visit = thisVisit();
  sit(body).then(
    () => (firstUse = undefined),
    () => visit.isOver() || goTo(game),
  );
  return true;
}

/** @param {number} game */
export function goTo(game) {
  go(`#/game/${game}`);
}
