/** Saying who is playing, and showing whose a thing will be. */

import { get, post } from "../../api.js";
import { ask } from "../../dialog.js";
import { el, forgetGame } from "../../dom.js";
import { face } from "../../faces.js";
import { badge, button, field, form, list, row } from "../../kit/kit.js";
import { island, mount } from "../../kit/mount.js";
import { go } from "../../navigation.js";
import * as person from "../../person.js";

/** @import { ListedPerson, People } from "#answers" */
/** The state of a page on which someone says who they are. @typedef {{people: People, newcomer: string}} Choosing */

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
async function playAs(id) {
  await post("/api/settings/player", { name: id });
  // The game that was on the table may not be theirs.
  if (id !== person.id()) forgetGame();
  person.become(id);
}

/** @returns {Promise<Choosing>} */
export const loadPlayers = async () => ({ people: await get("/api/players"), newcomer: "" });

/**
 * Everyone who plays here, and room for someone new.
 * @param {import("../../kit/mount.js").View<Choosing>} view @param {() => unknown} chosen
 */
export function whoIsPlaying(view, chosen) {
  const { people, newcomer } = view.state;
  /** @param {() => Promise<string | null> | string} find Gives their id. */
  const choose = (find) =>
    view.act(async () => {
      const id = await find();
      if (!id) return;
      await playAs(id);
      await chosen();
    }, "who");
  const rows = people.players.map(({ id, label, about }) =>
    row({
      lead: face(label, "person"),
      title: [el("bdi", {}, label), " ", id === person.id() && badge("Playing", "good")],
      line: about,
      onclick: () => choose(() => id),
      key: id,
    }),
  );
  const label = rows.length ? "Someone new" : "Your name";
  const adding = form(
    () => choose(() => playerCalled(newcomer)),
    field({ label, value: newcomer, change: (newcomer) => view.set({ newcomer }), required: true }),
    view.problem("who"),
    button("Add player", null, { icon: "plus" }),
  );
  return [rows.length > 0 && list(rows), adding];
}

/**
 * Ask who is playing, over whatever is on screen.
 * @param {"named" | "switched"} outcome With "named", something waits to be saved, so the page stays as it is.
 * @returns {Promise<boolean>} Whether someone was chosen.
 */
export async function askWho(outcome) {
  const choices = el("div", { class: "stack" });
  const chosen = () => choices.closest("dialog")?.close("1");
  await mount(choices, {
    title: "Who is playing?",
    bare: true,
    load: loadPlayers,
    draw: (_, view) => whoIsPlaying(view, chosen),
  });
  if ((await ask("Who is playing?", [choices], ["Cancel"])) !== 1) return false;
  for (const line of document.querySelectorAll(".whose")) line.dispatchEvent(new Event(outcome));
  return true;
}

/**
 * A line that says whose a thing will be, with a way to change that.
 * @param {(name: string) => string} words
 * @param {() => unknown} [changed] Called once someone else has been chosen.
 */
export async function whose(words, changed = () => {}) {
  const line = island(el("p", { class: "whose" }));
  async function draw() {
    const { person: now } = await get("/api/who");
    line.replaceChildren(
      el("span", {}, now ? words(now.label) : "Crib does not know who you are yet."),
      button(now ? "Change player" : "Say who you are", () => askWho("switched"), {
        kind: "quiet",
      }),
    );
  }
  await draw();
  line.addEventListener("named", () => draw().catch(() => {}));
  line.addEventListener("switched", () => draw().then(changed, () => {}));
  return line;
}

/** Draw the whole screen again, as for another person. */
export function redraw() {
  go(location.hash, { replace: true });
}
