/** Checking people in and out, with a tap each. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { button, choice, field, fold, form, icon, note, notice, section } from "../../kit/kit.js";
import { go, thisVisit } from "../../navigation.js";
import { confirmed, tellOf } from "../parts/put-right.js";
import { nightAddress } from "./days.js";
import { namesField } from "./names.js";
import { changeNight, moveTo } from "./place.js";

/** @import { NightPage, NightPerson } from "#answers" */
/** @import { View } from "./place.js" */

/**
 * Before a seated night changes, have the director say which game is being played.
 * @param {NightPage} night @param {string} title @param {string} yes
 * @returns {Promise<number | null>} Null if they thought better of it.
 */
async function askWhichGame(night, title, yes) {
  // Seating a night begins game 1, which says nothing of how far the room has got since.
  let playing = night.playing > 1 ? String(night.playing) : "";
  const games = [{ number: 0, title: "None has begun" }, ...night.games]
    .filter(({ number }) => number >= night.latest_result)
    .map(({ number, title }) => ({ value: String(number), label: title }));
  const words =
    "That game and those before it stay as they are. The games after it are seated afresh.";
  let reminder = null;
  do {
    const which = field({
      label: "Which game is being played now?",
      value: playing,
      options: playing ? games : [{ value: "", label: "Choose the game" }, ...games],
      change(value) {
        playing = value;
      },
    });
    const body = el("div", { class: "stack" }, reminder, which, note(words));
    if ((await ask(title, [body], ["No, leave it", yes])) !== 1) return null;
    reminder = notice("First choose the game that is being played.", "bad");
  } while (!playing);
  return Number(playing);
}

/** @param {NightPerson} person @param {View} view */
async function toggle({ id, name, here }, view) {
  const { night } = view.state;
  let playing = null;
  if (night.games.length) {
    const [title, yes] = here
      ? [`Is ${name} leaving?`, "Yes, they are leaving"]
      : [`Has ${name} arrived?`, "Yes, seat them"];
    playing = await askWhichGame(night, title, yes);
    if (playing === null) return;
  } else {
    const people = night.people.map((each) => (each.id === id ? { ...each, here: !here } : each));
    view.set({ night: { ...night, people } });
  }
  const body = { person: id, here: !here, playing };
  view.save(() =>
    changeNight(view, "/api/night/here", body).catch((error) => {
      const people = view.state.night.people.map((each) =>
        each.id === id ? { ...each, here } : each,
      );
      view.set({ night: { ...view.state.night, people } });
      throw error;
    }),
  );
}

/** @param {NightPerson[]} people @param {View} view */
function ticks(people, view) {
  const drawn = people.map((person) => {
    const attributes = {
      type: "button",
      "aria-pressed": person.here,
      "data-key": person.id,
      onclick: () => toggle(person, view),
    };
    return el("button", attributes, icon("tick"), el("bdi", {}, person.name));
  });
  return el("div", { class: "night-ticks" }, drawn);
}

/** @param {View} view */
function newcomers(view) {
  const { night, names, guests } = view.state;
  async function add() {
    const mustAsk = night.games.length > 0 && names.trim();
    const playing = mustAsk
      ? await askWhichGame(night, "Have they arrived?", "Yes, seat them")
      : undefined;
    if (playing === null) return;
    return {
      ...(await changeNight(view, "/api/night/newcomers", { names, guests, playing })),
      names: "",
    };
  }
  return fold(
    "Add a guest or a new member",
    form(
      () => view.act(add, "add"),
      namesField("Their names", names, (names) => view.set({ names })),
      choice({
        label: "They are",
        options: [
          { value: "guests", label: "Guests" },
          { value: "members", label: "New members" },
        ],
        value: guests ? "guests" : "members",
        change: (value) => view.set({ guests: value === "guests" }),
      }),
      view.problem("add"),
      button("Check them in", null),
    ),
  );
}

/** @param {View} view */
function seating(view) {
  // It waits for the taps before it, so that everyone who is ticked gets a seat.
  const seat = () =>
    view.save(async () => {
      view.set(await changeNight(view, "/api/night/seat", {}));
      moveTo(view, { part: "tables", game: "" });
    });
  return button("Draw the seats", seat, { kind: "primary", big: true });
}

/** @param {View} view */
function deletion(view) {
  const { club, day } = view.state.night;
  async function remove() {
    const visit = thisVisit();
    const done = await confirmed("/api/night/delete", { club, day });
    if (!done) return;
    visit.go(`#/clubs/${club}`, { replace: true });
    tellOf(done, () => go(nightAddress(club, day)));
  }
  return fold(
    "Delete this night",
    button("Delete the night", () => view.act(remove), { kind: "danger", icon: "bin" }),
  );
}

/** @param {View} view */
export function checkIn(view) {
  const { people, games } = view.state.night;
  const here = people.filter((person) => person.here).length;
  const [members, guests] = [
    people.filter(({ guest }) => !guest),
    people.filter(({ guest }) => guest),
  ];
  const advice = games.length
    ? "Tap anyone who arrives late or leaves early."
    : "Tap each person who has come.";
  return [
    el(
      "p",
      { role: "status" },
      el("strong", {}, here === 1 ? "1 person is here. " : `${here} people are here. `),
      advice,
    ),
    members.length > 0 && ticks(members, view),
    guests.length > 0 && section("Guests", ticks(guests, view)),
    newcomers(view),
    !games.length && seating(view),
    (here > 0 || games.length > 0) && deletion(view),
  ];
}
