/** Who plays whom in each game, which game is in play, and putting the seating right. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { button, field, list, note, row } from "../../kit/kit.js";
import { changeNight, gameStepper, openOverTables, shownGame } from "./place.js";

/** @import { NightGame, NightSeat } from "#answers" */
/** @import { View } from "./place.js" */

const WHY_REPEATED =
  "This can happen when people arrive late, leave early, change seats or make up a game.";

/** @param {NightSeat} seat */
const seatName = ({ name, counts }) => el("bdi", {}, counts ? name : `${name} *`);

/** A game's tables, each a number and two names. @param {NightGame} game */
export function tableList({ tables }) {
  const drawn = tables.map(({ place, seats }) =>
    el(
      "li",
      {},
      el("strong", {}, el("span", { class: "unseen" }, "Table "), place),
      el("span", {}, seats.map(seatName)),
    ),
  );
  return el("ul", { class: "night-tables" }, drawn);
}

/** Who sits out, and whose game is an extra one. @param {NightGame} game */
export function asides({ tables, out }) {
  const extras = tables.flatMap(({ seats }) => seats.filter(({ counts }) => !counts));
  const sentences = [
    ...out.map((name) => `${name} sits out.`),
    ...extras.map(({ name }) => `* This game does not count for ${name}.`),
  ];
  return sentences.length > 0 && el("p", { class: "night-asides" }, sentences.join(" "));
}

/** Whether the shown game is in play, or else a button to say that it is. @param {View} view */
export function inPlay(view) {
  const [{ night }, { number }] = [view.state, shownGame(view.state)];
  const say = () => view.save(() => changeNight(view, "/api/night/playing", { number }));
  /** @type {HTMLElement} */
  let state = button("We are playing this game now", say, { kind: "primary" });
  if (number === night.playing) state = el("p", { class: "badge good" }, "Being played now");
  else if (number < night.latest_result) state = el("p", { class: "badge" }, "Played earlier");
  else if (number < night.playing) state = button("Go back to playing this game", say);
  return el("div", { class: "night-in-play" }, state);
}

/** @param {View} view */
async function putRight(view) {
  const game = shownGame(view.state);
  const people = view.state.night.people.map(({ id, name }) => ({ value: id, label: name }));
  const options = [{ value: "", label: "Choose a name" }, ...people];
  const chosen = { person: "", other: "" };
  /** @param {keyof typeof chosen} name @param {string} label */
  const pick = (name, label) =>
    field({ label, options, value: "", change: (id) => Object.assign(chosen, { [name]: id }) });
  const words =
    "The two who were to play them will play each other. Everyone keeps the line on their own card, but anyone who is left with no opponent loses theirs.";
  const body = el(
    "div",
    { class: "stack" },
    pick("person", "This person"),
    pick("other", "Really played"),
    note(words),
  );
  if ((await ask(`${game.title}: who played whom?`, [body], ["Leave it", "Put it right"])) !== 1)
    return;
  view.save(async () => {
    if (!chosen.person || !chosen.other) throw new Error("Nothing was changed. Choose two names.");
    return changeNight(view, "/api/night/pair", { number: game.number, ...chosen });
  });
}

/** @param {View} view */
async function drawAgain(view) {
  const words = "Every game gets new tables, so any cards that you have printed will be wrong.";
  if ((await ask("Draw the seats again?", [words], ["No, leave them", "Draw again"])) !== 1) return;
  view.save(() => changeNight(view, "/api/night/seat", { again: true }));
}

/** @param {View} view */
export function tables(view) {
  const game = shownGame(view.state);
  return [
    gameStepper(view),
    inPlay(view),
    tableList(game),
    asides(game),
    game.repeats.length > 0 && note(`${game.repeats.join(" ")} ${WHY_REPEATED}`),
    list([
      row({
        icon: "search",
        title: "Show the room",
        line: "Fill the screen with these tables.",
        onclick: () => openOverTables(view, "room"),
      }),
      row({
        icon: "list",
        title: "Print the cards",
        line: "Each has its opponents and tables.",
        onclick: () => openOverTables(view, "cards"),
      }),
      row({ icon: "pencil", title: "Put right who played whom", onclick: () => putRight(view) }),
      !view.state.night.latest_result &&
        row({ icon: "again", title: "Draw the seats again", onclick: () => drawAgain(view) }),
    ]),
  ];
}
