/** Everyone that Crib knows: adding, renaming, merging, separating and removing them. */

import { get } from "../api.js";
import { el, forgetGame } from "../dom.js";
import { News } from "./parts/news.js";
import { newPlayerForm, redrawWhose, whose } from "./parts/who.js";
import { button, field, form, note, panel, Status } from "./parts/widgets.js";

/** @import { ListedPerson } from "#answers" */

/** @typedef {(path: import("./parts/put-right.js").AsksFirst, body: object, status: Status) => Promise<void>} Change */

/** A button that shows and hides a form. @param {string} label @param {string} who @param {HTMLFormElement} editor */
function opener(label, who, editor) {
  editor.hidden = true;
  function toggle() {
    editor.hidden = !editor.hidden;
    const control = /** @type {HTMLElement} */ (editor.elements[0]);
    control.focus();
    if (control instanceof HTMLInputElement) control.select();
  }
  return button(label, toggle, { "aria-label": `${label} ${who}` });
}

/** @param {ListedPerson} person @param {ListedPerson[]} others @param {boolean} playsHere @param {Change} change */
function personView({ id, label, name, about, merged }, others, playsHere, change) {
  const status = new Status();
  const typed = el("input", { value: name, required: true, autocomplete: "off" });
  const renaming = form(
    () => change("/api/players/rename", { old: id, new: typed.value, keep_apart: true }, status),
    field("New name", typed),
    el("button", { class: "primary" }, "Save the name"),
  );
  const into = el("select", { required: true });
  const merging = form(
    () => change("/api/players/merge", { old: id, new: into.value }, status),
    field(`${label} is the same person as`, into),
    el("button", { class: "primary" }, "Merge"),
  );
  const merge = opener("Merge", label, merging);
  // A club has too many people to list under every one of them beforehand.
  const choices = () => others.map((each) => el("option", { value: each.id }, each.label));
  merge.addEventListener("click", () => into.replaceChildren(...choices()));
  const remove = () => change("/api/players/remove", { name: id }, status);
  const actions = [
    opener("Rename", label, renaming),
    others.length > 0 && merge,
    ...merged.map((each) =>
      button(
        `Separate ${each.label}`,
        () => change("/api/players/separate", { name: each.id }, status),
        { "aria-label": `Separate ${each.label} from ${label}` },
      ),
    ),
    playsHere && button("Remove", remove, { "aria-label": `Remove ${label}`, class: "danger" }),
  ];
  const who = el("span", {}, el("bdi", {}, label), el("small", {}, about));
  return el("li", {}, who, el("span", { class: "row" }, actions), renaming, merging, status.node);
}

/** @param {HTMLElement} root */
export async function show(root) {
  const lists = el("div");
  const heading = el("h1", { tabindex: -1 }, "Players");
  const news = new News(async () => {
    // The game that was on the table may have gone with its player.
    forgetGame();
    await load();
    redrawWhose();
    heading.focus();
  });
  /** @type {Change} */
  const change = (path, body, status) =>
    status.run(() => news.putRight(path, body), "Putting the careers right…");

  async function load() {
    const { players, visitors } = await get("/api/players");
    const everyone = [...players, ...visitors];
    const list = (/** @type {ListedPerson[]} */ people) => {
      const items = people.map((each) => {
        const others = everyone.filter((other) => other !== each);
        return personView(each, others, people === players, change);
      });
      return el("ul", { class: "games" }, items);
    };
    lists.replaceChildren(players.length ? list(players) : note("Nobody has played yet."));
    if (visitors.length)
      lists.append(
        el("h2", {}, "Other people"),
        note("They have careers from your games, but have not played here themselves."),
        list(visitors),
      );
  }

  await load();
  const adding = panel("Add a player", newPlayerForm("Someone new", redrawWhose));
  root.append(heading, await whose((name) => `You are ${name}.`, load), news.node, lists, adding);
}
