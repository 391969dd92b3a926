/** Renaming, merging and removing players. */

import { get } from "../api.js";
import { byId, el } from "../dom.js";
import { putRight } from "./parts/put-right.js";
import { button, field, form, link, note, Status } from "./parts/widgets.js";

/** @import { GameCount } from "#answers" */

/** @typedef {(path: import("./parts/put-right.js").AsksFirst, body: object, status: Status) => Promise<void>} Change */

/** @param {GameCount} person @param {boolean} visitor @param {Change} change */
function personView({ name, games }, visitor, change) {
  const status = new Status();
  const typed = el("input", { value: name, required: true, autocomplete: "off" });
  const editor = form(
    () => change("/api/players/rename", { old: name, new: typed.value, visitor }, status),
    field("New name", typed),
    el("button", { class: "primary" }, "Save the name"),
  );
  editor.hidden = true;
  const rename = () => {
    editor.hidden = !editor.hidden;
    typed.focus();
    typed.select();
  };
  const remove = () => change("/api/players/remove", { name }, status);
  const actions = [
    button("Rename", rename, { "aria-label": `Rename ${name}` }),
    !visitor && button("Remove", remove, { "aria-label": `Remove ${name}`, class: "danger" }),
  ];
  const count = el("small", {}, games === 1 ? "1 game" : `${games} games`);
  const who = el("span", {}, el("bdi", {}, name), count);
  return el("li", {}, who, el("span", { class: "row" }, actions), editor, status.node);
}

/** @param {HTMLElement} root */
export async function show(root) {
  const [lists, news] = [el("div"), new Status()];
  const heading = el("h1", { tabindex: -1 }, "Players");

  /** @type {Change} */
  const change = (path, body, status) =>
    status.run(async () => {
      const words = await putRight(path, body, async () => {
        // The game that was on the table may have gone with its player.
        byId("back").setAttribute("href", "#/");
        await load();
        heading.focus();
      });
      if (status.node.isConnected) return words;
      return news.say(words);
    }, "Putting the careers right…");

  async function load() {
    const { players, visitors } = await get("/api/players");
    const list = (/** @type {GameCount[]} */ people) => {
      const items = people.map((each) => personView(each, people === visitors, change));
      return el("ul", { class: "games" }, items);
    };
    lists.replaceChildren(players.length ? list(players) : note("Nobody has played yet."));
    if (visitors.length)
      lists.append(
        el("h2", {}, "Visitors"),
        note("They are named in games, and have no career here."),
        list(visitors),
      );
  }

  await load();
  const about = note("To merge two players, give one of them the other’s name.");
  const seat = el("p", {}, link("Change who is playing", "#/settings"));
  root.append(heading, about, news.node, lists, seat);
}
