/** Cards to print, with each person's opponents and tables filled in. */

import { el } from "../../dom.js";
import { button, buttons, note } from "../../kit/kit.js";
import { backToTables } from "./place.js";

/** @import { CardLine, NightCard, NightPage } from "#answers" */
/** @import { View } from "./place.js" */

const HEADINGS = ["Game", "Table", "Opponent", "Game points", "Spread +", "Spread −"];
const TO_FILL_IN = 3;

/** @param {number} count */
const blanks = (count) => Array.from({ length: count }, () => el("td"));

/** @param {CardLine} line */
function printedLine({ number, make_up, place, opponent, counts }) {
  const game = el("th", { scope: "row" }, make_up ? "Make-up" : number);
  if (!place) return el("tr", {}, game, el("td", { colspan: HEADINGS.length - 1 }, "You sit out."));
  const rest = counts
    ? blanks(TO_FILL_IN)
    : el("td", { colspan: TO_FILL_IN }, "It does not count for you.");
  return el(
    "tr",
    {},
    game,
    el("td", {}, place),
    el("td", { class: "opponent" }, el("bdi", {}, opponent)),
    rest,
  );
}

/** @param {NightCard} card @param {NightPage} night */
function printedCard({ name, lines }, night) {
  /** @param {string} words @param {(Element)[]} cells */
  const foot = (words, cells) =>
    el("tr", {}, el("th", { scope: "row", colspan: HEADINGS.length - TO_FILL_IN }, words), cells);
  return el(
    "table",
    { class: "blank-card" },
    el("caption", {}, el("strong", {}, name), `${night.name}, ${night.date}`),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        HEADINGS.map((words) => el("th", { scope: "col" }, words)),
      ),
    ),
    el("tbody", {}, lines.map(printedLine)),
    el(
      "tfoot",
      {},
      foot("Totals", blanks(TO_FILL_IN)),
      foot("Games won, and net spread", [el("td"), el("td", { colspan: 2 })]),
    ),
  );
}

/** @param {View} view */
export function blankCards(view) {
  const { night } = view.state;
  const head = el(
    "div",
    { class: "stack not-printed" },
    el("h1", {}, "Cards to print"),
    note("Several cards fit on each page. Cut them apart, and hand them out."),
    buttons(
      button("Print", () => print(), { kind: "primary" }),
      button("Back to the tables", () => backToTables(view)),
    ),
  );
  const cards = night.cards.map((card) => el("div", {}, printedCard(card, night)));
  return el(
    "div",
    { class: "screen wide stack" },
    head,
    el("div", { class: "blank-cards", tabindex: 0 }, cards),
  );
}
