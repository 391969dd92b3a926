/** Saying who is playing, and showing whose a thing will be. */

import { get, post } from "../../api.js";
import { ask } from "../../dialog.js";
import { el, forgetGame } from "../../dom.js";
import * as person from "../../person.js";
import { button, field, form, note, Status } from "./widgets.js";

/** @import { ListedPerson } from "#answers" */

/**
 * Ask whether a name that is in use means the same person.
 * @param {ListedPerson} namesake
 * @returns {Promise<boolean | null>} Null if there was no answer.
 */
async function isTheSame({ label, about }) {
  const lines = [
    `Crib already knows somebody called ${label}. ${about}`,
    "Two people can have the same name.",
  ];
  const choice = await ask("The same person?", lines, [`I am that ${label}`, "I am someone else"]);
  return choice < 0 ? null : choice === 0;
}

/** Add a player, or find that they are here already. @param {string} name @returns {Promise<string | null>} Their id. */
async function playerCalled(name) {
  const { namesakes, person: added } = await post("/api/players/add", { name });
  if (added) return added;
  for (const namesake of namesakes) {
    const same = await isTheSame(namesake);
    if (same === null) return null;
    if (same) return namesake.id;
  }
  return (await post("/api/players/add", { name, another: true })).person;
}

/** Make someone this tab's person. @param {string} id */
export async function playAs(id) {
  await post("/api/settings/player", { name: id });
  // The game that was on the table may not be theirs.
  if (id !== person.id()) forgetGame();
  person.become(id);
}

/** A form by which someone new gives their name, and plays. @param {string} label @param {() => unknown} chosen */
export function newPlayerForm(label, chosen) {
  const status = new Status();
  const name = el("input", { required: true, autocomplete: "off" });
  async function add() {
    const id = await playerCalled(name.value);
    if (!id) return;
    await playAs(id);
    name.value = "";
    await chosen();
  }
  const go = el("button", {}, "Add player");
  return form(() => status.run(add), field(label, name), go, status.node);
}

/** Everyone who plays here, and room for someone new. @param {ListedPerson[]} players @param {() => unknown} chosen */
export function whoIsPlaying(players, chosen) {
  const status = new Status();
  const buttons = players.map(({ id, label, about }) => {
    const choose = () => status.run(() => playAs(id).then(() => void chosen()));
    return el("li", {}, button(label, choose), el("small", {}, about));
  });
  const label = players.length ? "Someone new" : "Your name";
  return el(
    "div",
    {},
    players.length > 0 && el("ul", { class: "people" }, buttons),
    status.node,
    newPlayerForm(label, chosen),
  );
}

/** Ask who is playing, over whatever is on screen. @returns {Promise<boolean>} Whether someone was chosen. */
export async function askWho() {
  const { players } = await get("/api/players");
  const choices = whoIsPlaying(players, () => choices.closest("dialog")?.close("1"));
  if ((await ask("Who is playing?", [choices], ["Cancel"])) !== 1) return false;
  redrawWhose();
  return true;
}

/** Tell each line that says whose a thing will be that the player has changed. */
export function redrawWhose() {
  for (const line of document.querySelectorAll(".whose")) line.dispatchEvent(new Event("switched"));
}

/**
 * A line that says whose a thing will be, with a way to change that.
 * @param {(name: string) => string} words
 * @param {() => unknown} [changed] Called once someone else has been chosen.
 */
export async function whose(words, changed = () => {}) {
  const line = note();
  line.classList.add("row", "whose");
  async function draw() {
    const { person: now } = await get("/api/who");
    line.replaceChildren(
      el("span", {}, now ? words(now.label) : "Crib does not know who you are yet."),
      button(now ? "Change player" : "Say who you are", askWho),
    );
  }
  await draw();
  line.addEventListener("switched", () => draw().then(changed, () => {}));
  return line;
}

/** Draw the whole screen again, as for another person. */
export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
