/** Who is playing, and for each person a page on which to rename, merge, separate or remove them. */

import { forgetGame } from "../dom.js";
import { face } from "../faces.js";
import { button, card, field, form, list, note, row, section } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { thisVisit } from "../navigation.js";
import { confirmed, tellOf } from "./parts/put-right.js";
import { loadPlayers, redraw, whoIsPlaying } from "./parts/who.js";

/** @import { ListedPerson } from "#answers" */
/** @typedef {import("./parts/who.js").Choosing & {name: string | null, into: string}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const EVERYONE = "#/players/everyone";

/** @param {State} state */
const everyone = ({ people }) => [...people.players, ...people.visitors];

/** @param {View} view @param {import("./parts/put-right.js").AsksFirst} path @param {object} body */
function change(view, path, body) {
  return view.act(async () => {
    const visit = thisVisit();
    const done = await confirmed(path, body);
    if (!done) return;
    // The game that was on the table may have gone with its player.
    forgetGame();
    visit.goBack(EVERYONE);
    tellOf(done, redraw);
  }, path);
}

/** @param {ListedPerson} someone @param {View} view */
function drawPerson(someone, view) {
  const { id, label, about, merged } = someone;
  const { people, into } = view.state;
  const name = view.state.name ?? someone.name;
  const others = everyone(view.state).filter((each) => each !== someone);
  const options = [
    { value: "", label: "Choose someone" },
    ...others.map((each) => ({ value: each.id, label: each.label })),
  ];
  const renaming = form(
    () => change(view, "/api/players/rename", { old: id, new: name, keep_apart: true }),
    field({ label: "New name", value: name, change: (name) => view.set({ name }), required: true }),
    view.problem("/api/players/rename"),
    button("Save the name", null, { kind: "primary" }),
  );
  const merging = form(
    () => change(view, "/api/players/merge", { old: id, new: into }),
    field({
      label: `${label} is the same person as`,
      value: into,
      change: (into) => view.set({ into }),
      options,
      required: true,
    }),
    view.problem("/api/players/merge"),
    button("Merge", null),
  );
  const separating = merged.map((each) =>
    button(`Separate ${each.label}`, () =>
      change(view, "/api/players/separate", { name: each.id }),
    ),
  );
  const remove = () => change(view, "/api/players/remove", { name: id });
  return [
    note(about),
    card(renaming),
    others.length > 0 && card(merging),
    ...separating,
    view.problem("/api/players/separate"),
    people.players.includes(someone) &&
      button(`Remove ${label}`, remove, { kind: "danger", icon: "bin" }),
    view.problem("/api/players/remove"),
  ];
}

/** @param {ListedPerson[]} people */
function peopleList(people) {
  const rows = people.map(({ id, label, about }) =>
    row({
      lead: face(label, "person"),
      title: label,
      line: about,
      href: `#/players/${id}`,
      key: id,
    }),
  );
  return list(rows);
}

/** @param {State} state */
function drawEveryone({ people: { players, visitors } }) {
  const about = "They have careers from your games, but have not played here themselves.";
  return [
    note(players.length ? "Choose someone to rename, merge or remove." : "Nobody has played yet."),
    players.length > 0 && peopleList(players),
    visitors.length > 0 && section("Other people", note(about), peopleList(visitors)),
  ];
}

/** @param {View} view */
function drawChoice(view) {
  async function chosen() {
    await view.reload();
    toast(`${view.state.people.player} is playing now.`);
  }
  return [
    note("Each player has their own career, settings and unfinished games."),
    ...whoIsPlaying(view, chosen),
    list([row({ icon: "pencil", title: "Rename, merge or remove someone", href: EVERYONE })]),
  ];
}

/** @param {HTMLElement} root @param {string} [id] A person's, or "everyone". */
export function show(root, id) {
  /** @param {State} state */
  const named = (state) => everyone(state).find((each) => each.id === id);
  /** @returns {Promise<State>} */
  const load = async () => ({ ...(await loadPlayers()), name: null, into: "" });
  if (!id)
    return mount(root, {
      title: "Who is playing",
      back: "#/me",
      load,
      draw: (_, view) => drawChoice(view),
    });
  return mount(root, {
    title: (state) => named(state)?.label ?? "Everyone",
    back: id === "everyone" ? "#/players" : EVERYONE,
    load,
    draw(state, view) {
      const someone = named(state);
      return someone ? drawPerson(someone, view) : drawEveryone(state);
    },
  });
}
