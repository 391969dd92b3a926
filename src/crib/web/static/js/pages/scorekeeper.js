/** Setting out a game with real cards: how many play, who they are, and who has the first crib. */

import { get, post } from "../api.js";
import { button, choice, field, form, note } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { thisVisit } from "../navigation.js";

/** @import { KeptChoices } from "#answers" */
/** `id` is empty for someone new, whose name is `typed`. @typedef {{id: string, typed: string}} Sitter */
/** @typedef {{choices: KeptChoices, table: string, sitters: Sitter[], dealer: number | null}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** The seats, going left, by the size of the table. @type {Record<number, string[]>} */
const PLACES = {
  2: ["First player", "Second player"],
  3: ["First player", "On their left", "On their right"],
  4: ["First player", "On their left", "Their partner, opposite", "On their right"],
};

/** @param {State} state */
const placesOf = ({ choices, table }) =>
  PLACES[choices.tables.find(({ name }) => name === table)?.seats ?? 2] ?? [];

/** @param {string} place @param {number} seat @param {View} view */
function seatFields(place, seat, view) {
  const { choices, sitters } = view.state;
  const { id, typed } = sitters[seat];
  const set = (/** @type {Partial<Sitter>} */ part) =>
    view.set({ sitters: sitters.map((each, at) => (at === seat ? { ...each, ...part } : each)) });
  const options = [
    ...choices.people.map(({ id, label }) => ({ value: id, label })),
    { value: "", label: "Someone new" },
  ];
  const anyone = choices.people.length > 0;
  const label = anyone ? `${place}: their name` : place;
  return [
    anyone && field({ label: place, value: id, options, change: (id) => set({ id }) }),
    !id && field({ label, value: typed, change: (typed) => set({ typed }) }),
  ];
}

/** @param {View} view */
async function start({ state }) {
  const { table, sitters, dealer } = state;
  const people = placesOf(state).map((_, seat) => sitters[seat].id || sitters[seat].typed);
  const visit = thisVisit();
  const board = await post("/api/scorekeeper/start", { table, people, dealer });
  visit.go(`#/score/${board.id}`, { replace: true });
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { choices, table, sitters, dealer } = state;
  const places = placesOf(state);
  const dealers = places.map((place, seat) => {
    const { id, typed } = sitters[seat];
    const name = id ? choices.people.find((person) => person.id === id)?.label : typed.trim();
    return { value: seat, label: name || place };
  });
  return form(
    () => view.act(() => start(view), "start"),
    note("Play with your own cards, and lay this screen on the table as your board."),
    choice({
      label: "How many are playing?",
      options: choices.tables.map(({ name, label }) => ({ value: name, label })),
      value: table,
      change: (table) => view.set({ table }),
    }),
    ...places.map((place, seat) => seatFields(place, seat, view)),
    choice({
      label: "Who has the first crib?",
      options: dealers,
      value: dealer,
      change: (dealer) => view.set({ dealer }),
    }),
    view.problem("start"),
    button("Start the game", null, { kind: "primary", big: true }),
  );
}

/** @param {HTMLElement} root @param {string | undefined} _ @param {URLSearchParams} query */
export function show(root, _, query) {
  return mount(root, {
    title: "Keep score",
    back: "#/",
    /** @returns {Promise<State>} */
    async load() {
      const against = encodeURIComponent(query.get("with") ?? "");
      const choices = await get(`/api/scorekeeper?against=${against}`);
      const { company, people } = choices;
      const spare = people.filter(({ id }) => !company.includes(id));
      const sitters = [0, 1, 2, 3].map((seat) => ({
        id: company[seat] ?? spare.shift()?.id ?? "",
        typed: seat === 0 ? (query.get("name") ?? "") : "",
      }));
      return { choices, table: choices.table, sitters, dealer: null };
    },
    draw,
  });
}
