/** What the table offers when the other people are somewhere else. */

import { get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { choice } from "../kit/kit.js";
import { goTo } from "./sit.js";

/** @import { OtherPlayer, TableView } from "#answers" */
/** @import { Director } from "./director.js" */

/**
 * @template {"remark" | "mute" | "resign" | "replace"} Route
 * @param {Director} director @param {Route} route @param {object} [more]
 */
async function tell(director, route, more = {}) {
  const { game } = director.scene.view;
  const answer = await post(`/api/tables/${route}`, { game, ...more }).catch(
    (error) => void ask("That did not work", [sentence(error)]),
  );
  director.nudge();
  return answer;
}

/** The next game of the match, or a rematch. @param {TableView} view */
export async function again({ game }) {
  goTo((await post("/api/tables/again", { game })).game);
}

/** @param {Director} director */
export async function remark(director) {
  const { occasions } = await get("/api/remarks");
  const own = occasions.flatMap(({ remarks }) => remarks.filter((each) => !each.built_in));
  const groups = [...(own.length ? [{ description: "Your own", remarks: own }] : []), ...occasions];
  const list = el("div", { class: "remark-list" });
  const about = el(
    "select",
    { "aria-label": "What it is about", onchange: draw },
    groups.map(({ description }) => el("option", {}, description)),
  );
  let chosen = "";
  function draw() {
    const remarks = groups[about.selectedIndex]?.remarks.filter((each) => !each.removed) ?? [];
    const options = remarks.map(({ id, text }) => ({ value: id, label: text, line: " " }));
    chosen = options[0]?.value ?? "";
    const change = (/** @type {string} */ id) => (chosen = id);
    list.replaceChildren(
      choice({ label: "The remark", unlabelled: true, options, value: chosen, change }),
    );
  }
  draw();
  const more = el("p", {}, el("a", { href: "#/remarks" }, "Write your own"));
  const answer = await ask("Send a remark", [about, list, more], ["Say nothing", "Send it"]);
  const sent = answer === 1 && chosen && (await tell(director, "remark", { id: chosen }));
  if (sent) director.remarked(director.scene.view.seat, "You", sent.text);
}

/** @param {Director} director @param {boolean} muted */
export function mute(director, muted) {
  return tell(director, "mute", { muted });
}

/** @param {Director} director */
export async function resign(director) {
  const words = [
    director.scene.view.link?.resigning,
    "To stop for now, just go back to Play. The game is saved.",
  ];
  if ((await ask("Resign this game?", words, ["Keep playing", "Resign"], { danger: true })) === 1)
    await tell(director, "resign");
}

/** @param {Director} director @param {OtherPlayer} person */
export async function replace(director, { name, seat }) {
  const words = [
    `The expert plays ${name}’s cards to the end, and ${name} cannot come back to this game.`,
  ];
  const choices = [`Wait for ${name}`, "Let the computer play"];
  if ((await ask(`Give ${name}’s seat to the computer?`, words, choices)) === 1)
    await tell(director, "replace", { seat });
}

/** @param {TableView} view */
export function whoHasLeft({ link }) {
  return link?.others.find((person) => person.has_left);
}
