/** Sitting down at a game, from any page. */

import { post } from "../api.js";

/** @import { TableView } from "#answers" */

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
  const { game, notices } = await post("/api/table/sit", body);
  unread.push(...notices);
  goTo(game);
}

/** @param {number} game */
export function goTo(game) {
  const address = `#/game/${game}`;
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Leave a game that was given up. The next begins only when it is chosen. @param {TableView} view */
export function getUp({ about }) {
  history.replaceState(null, "", "#/");
  if (about.counts) location.replace("#/new");
  else dispatchEvent(new HashChangeEvent("hashchange"));
}
