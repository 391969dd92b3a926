/** Entering one game's results, a table at a time: who won, and by how much. */

import { el } from "../../dom.js";
import { button, choice } from "../../kit/kit.js";
import { NUMBER_BOX, sendOnLeaving, standingOf } from "./entries.js";
import { gameStepper, moveTo, shownGame } from "./place.js";
import { asides } from "./tables.js";

/** @import { NightGame, ShownTable } from "#answers" */
/** @import { View } from "./place.js" */

const FIGURES = [
  { value: "spread", label: "The spread" },
  { value: "score", label: "The loser's score" },
];
const FIRST_OPEN = ".table-result:not(.entered) [aria-pressed], #next-game";

/** @param {ShownTable} table @param {NightGame} game @param {View} view */
function tableResult(table, game, view) {
  const [{ entries, place }, key] = [view.state, table.game];
  const entry = entries.all.get(key);
  const is_score = entry?.body.is_score ?? place.figure === "score";
  const saved = {
    winner: table.winner,
    figure: String((is_score ? table.losing_score : table.spread) ?? ""),
  };
  const { winner = "", figure = "" } = entry?.body ?? saved;
  const here = `.table-result[data-key="${key}"]`;
  const about = {
    label: `${game.title}, table ${table.place}`,
    place: { by: "game", game: String(game.number) },
  };

  /** @param {Partial<typeof saved>} changes */
  function change(changes) {
    const body = {
      table: key,
      winner,
      figure,
      ...entries.all.get(key)?.body,
      is_score,
      ...changes,
    };
    entries.put(key, { path: "/api/night/result", body, ...about });
  }
  /** @param {string} id */
  function choose(id) {
    change({ winner: id });
    view.set({});
    view.focus(`${here} input`);
  }
  function clear() {
    entries.put(key, { path: "/api/night/clear", body: { table: key }, ...about });
    entries.finish(key, view);
    view.set({});
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    view.focus(`${here} ~ ${FIRST_OPEN}`);
  }

  const names = table.seats.map(({ id, name }, seat) => {
    const attributes = {
      type: "button",
      "aria-pressed": id === winner,
      "aria-label": `${name} won`,
      "data-key": seat,
    };
    return el("button", { ...attributes, onclick: () => choose(id) }, el("bdi", {}, name));
  });
  const what = is_score ? "Score" : "Spread";
  const box = el("input", {
    ...NUMBER_BOX,
    value: figure,
    placeholder: what,
    "aria-label": `Table ${table.place}: ${is_score ? "the loser's score" : "the spread"}`,
    oninput: ({ target }) => change({ figure: target.value }),
    onkeydown,
  });
  const isEntered = Boolean(entry || table.words);
  const looks = [
    "table-result",
    isEntered && "entered",
    (entry ? entry.problem : table.disputed) && "wrong",
  ];
  // A keyboard can choose the first or the second name with 1 or 2.
  const onkeypress = (/** @type {KeyboardEvent} */ event) => {
    const seat = event.target instanceof HTMLButtonElement && table.seats[Number(event.key) - 1];
    if (!seat) return;
    event.preventDefault();
    choose(seat.id);
  };
  return el(
    "li",
    {
      class: looks.filter(Boolean).join(" "),
      "data-key": key,
      onfocusout: sendOnLeaving(key, view),
      onkeypress,
    },
    el("strong", {}, table.place),
    names,
    box,
    el("small", {}, entry ? standingOf(entry) : table.words || "Tap the winner."),
    isEntered &&
      button("Clear", clear, { kind: "quiet", "aria-label": `Clear table ${table.place}` }),
  );
}

/** @param {View} view */
export function byGame(view) {
  const [{ night, place }, game] = [view.state, shownGame(view.state)];
  const next = night.games[night.games.indexOf(game) + 1];
  function goOn() {
    if (!next) return moveTo(view, { part: "standings" });
    moveTo(view, { game: String(next.number) });
    view.focus(FIRST_OPEN);
  }
  return [
    gameStepper(view),
    el(
      "ul",
      { class: "list" },
      game.tables.map((table) => tableResult(table, game, view)),
    ),
    asides(game),
    button(next ? `Next: ${next.title}` : "See the standings", goOn, {
      kind: "primary",
      id: "next-game",
    }),
    choice({
      label: "What do you type?",
      options: FIGURES,
      value: place.figure,
      change: (figure) => moveTo(view, { figure }),
    }),
  ];
}
