/** Leaving a table by link, and going on without somebody who has. */

import { post } from "../api.js";
import { ask } from "../dialog.js";
import { thisVisit } from "../navigation.js";
import { failed } from "./dialogs.js";
import { goTo } from "./sit.js";

/** @import { TableView } from "#answers" */
/** @import { Director } from "./director.js" */

const TO_STOP = "To stop for now, just go back to Play. The game is saved.";

/**
 * Post about this table, and then look at it again.
 * @param {Director} director @param {"remark" | "mute" | "resign" | "replace"} route @param {object} [more]
 */
export async function tell(director, route, more = {}) {
  const { game } = director.scene.view;
  await post(`/api/tables/${route}`, { game, ...more }).catch((error) => void failed(error));
  director.nudge();
}

/** The next game of the match, or a rematch. @param {TableView} view */
export async function again({ game }) {
  const visit = thisVisit();
  const next = await post("/api/tables/again", { game });
  if (!visit.isOver()) goTo(next.game);
}

/** @param {Director} director @param {boolean} muted */
export function mute(director, muted) {
  return tell(director, "mute", { muted });
}

/** @param {Director} director */
export async function resign(director) {
  const words = [director.scene.view.link?.resigning, TO_STOP];
  if ((await ask("Resign this game?", words, ["Keep playing", "Resign"], { danger: true })) === 1)
    await tell(director, "resign");
}

/** At a table of three or four, offer the seat to the computer. @param {Director} director */
export async function leave(director) {
  const { game, seat, link } = director.scene.view;
  const words = [...(link?.leaving ?? []), TO_STOP];
  const choices = ["Keep playing", "Resign instead", "Give my seat to the computer"];
  const answer = await ask("Leave this game?", words, choices, { danger: true });
  if (answer === 1) await resign(director);
  if (answer !== 2) return;
  const visit = thisVisit();
  await post("/api/tables/replace", { game, seat }).then(
    () => visit.go("#/", { replace: true }),
    failed,
  );
}

/** Whoever is keeping this player waiting, if they are away. @param {TableView} view */
export function whoIsAway({ link, prompt }) {
  return prompt.ask === "wait" ? link?.others.find((person) => !person.here) : undefined;
}

/** Say what can be done about somebody who is away, and do it if asked. @param {Director} director */
export async function askAboutAbsence(director) {
  const person = whoIsAway(director.scene.view);
  if (!person) return;
  const { name, seat, absence, has_left } = person;
  if (!has_left) return void ask(`${name} is away`, absence);
  const title = `Give ${name}’s seat to the computer?`;
  const choices = [`Wait for ${name}`, "Let the computer play"];
  if ((await ask(title, absence, choices, { danger: true })) === 1)
    await tell(director, "replace", { seat });
}
