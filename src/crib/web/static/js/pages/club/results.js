/** Entering results, by card or by game, and what still needs the director's attention. */

import { el } from "../../dom.js";
import { button, buttons, card, choice, note, section } from "../../kit/kit.js";
import { byCard } from "./by-card.js";
import { byGame } from "./by-game.js";
import { changeNight, moveTo } from "./place.js";

/** @import { NightGame, ShownTable } from "#answers" */
/** @import { View } from "./place.js" */

const WAYS = [
  { value: "card", label: "Card by card" },
  { value: "game", label: "Game by game" },
];

/** @param {ShownTable} table @param {NightGame} game @param {View} view */
function dispute(table, game, view) {
  const choose = (/** @type {string} */ person) => () =>
    view.act(() => changeNight(view, "/api/night/choose", { table: table.game, person }));
  const sheet = card(
    el("h3", {}, `${game.title}, table ${table.place}`),
    table.seats.map(({ name, says }) =>
      el("p", {}, `${name}'s card has `, el("strong", {}, says), "."),
    ),
    buttons(table.seats.map(({ id, name }) => button(`${name}'s card is right`, choose(id)))),
  );
  return el("div", { "data-key": table.game }, sheet);
}

/** Cards that disagree, and entries that were refused. @param {View} view */
export function loose(view) {
  const { night, entries } = view.state;
  const disputes = night.games.flatMap((game) =>
    game.tables.filter(({ disputed }) => disputed).map((table) => dispute(table, game, view)),
  );
  const refused = [...entries.all]
    .filter(([, { finished }]) => !finished)
    .filter(([, { problem }]) => problem || view.state.place.part !== "results")
    .map(([key, { label, problem, place }]) => {
      function forget() {
        entries.put(key, null);
        view.set({});
      }
      return card(
        el("p", {}, el("strong", {}, `${label}. `), problem),
        buttons(
          button("Go to it", () => moveTo(view, { part: "results", ...place })),
          button("Forget what I typed", forget),
        ),
      );
    });
  const parts = [
    disputes.length > 0 &&
      section(
        "Cards that disagree",
        note("Such a game counts for neither person until you choose."),
        disputes,
      ),
    refused.length > 0 && section("Not saved", refused),
  ];
  return parts.some(Boolean) && el("div", { class: "night-loose stack not-printed" }, parts);
}

/** @param {View} view */
export function results(view) {
  const { by } = view.state.place;
  return [
    choice({
      label: "How do you enter results?",
      options: WAYS,
      value: by,
      change: (by) => moveTo(view, { by }),
      unlabelled: true,
    }),
    ...(by === "game" ? byGame(view) : byCard(view)),
    // It is below the boxes, so that they stay still when it appears.
    loose(view),
  ];
}
