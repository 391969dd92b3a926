/** Entering one person's card: each line's game points and spread. */

import { el } from "../../dom.js";
import { button, field } from "../../kit/kit.js";
import { NUMBER_BOX, sendOnLeaving, standingOf } from "./entries.js";
import { moveTo } from "./place.js";

/** @import { CardLine, NightCard } from "#answers" */
/** @import { View } from "./place.js" */

const POINTS = ".card-line [name=points]";

/** Move the focus so many boxes on. After the last comes the button for the next card. @param {HTMLElement} box @param {number} step */
function moveOn(box, step) {
  const boxes = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(".card-line input, #next-card"),
  ]);
  boxes[boxes.indexOf(box) + step]?.focus();
}

/** @param {CardLine} line @param {NightCard} card @param {View} view */
function cardLine(line, card, view) {
  const game = line.make_up ? "Make-up game" : `Game ${line.number}`;
  const number = el("strong", {}, line.make_up ? "M" : line.number);
  if (!line.place)
    return el("li", { class: "card-line" }, number, el("span", { class: "muted" }, "Sits out"));
  const [{ entries }, key] = [view.state, `${line.game} ${card.id}`];
  const entry = entries.all.get(key);

  /** @param {Event & {target: HTMLInputElement}} event */
  function oninput({ target }) {
    const [points, spread] = [
      .../** @type {Element} */ (target.parentElement).querySelectorAll("input"),
    ];
    if (!points || !spread) return;
    if (target === points) {
      points.value = points.value.trim().slice(-1);
      spread.value = points.value && spread.value.replace(/^[+-]/, "");
    }
    const body = { table: line.game, person: card.id, points: points.value, spread: spread.value };
    const place = { by: "card", card: card.id };
    entries.put(key, {
      path: "/api/night/line",
      body,
      place,
      label: `${game} on ${card.name}'s card`,
    });
    if (target === points && points.value) spread.focus();
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown(event) {
    const { key: pressed, target, shiftKey } = event;
    const isSpread = target.name === "spread";
    // The game points move on by themselves, so an Enter or a Tab after them is one too many.
    const awaitsSpread = isSpread && !target.value && entries.all.get(key)?.body.points;
    if (pressed === "Enter") awaitsSpread || moveOn(target, isSpread || target.value ? 1 : 2);
    else if (pressed === "ArrowDown") moveOn(target, isSpread ? 1 : 2);
    else if (pressed === "ArrowUp") moveOn(target, isSpread ? -3 : -2);
    else if (!(pressed === "Tab" && !shiftKey && awaitsSpread)) return;
    event.preventDefault();
  }

  /** @param {"points" | "spread"} name @param {string} label */
  const box = (name, label) =>
    el("input", {
      ...NUMBER_BOX,
      name,
      value: (entry?.body ?? line)[name],
      "aria-label": `${game}: ${label}`,
      oninput,
      onkeydown,
    });
  const isWrong = entry ? entry.problem : line.disputed;
  const extra = line.counts ? "" : `It does not count for ${card.name}. `;
  return el(
    "li",
    {
      class: isWrong ? "card-line wrong" : "card-line",
      "data-key": key,
      onfocusout: sendOnLeaving(key, view),
    },
    number,
    el("bdi", {}, line.opponent),
    box("points", "game points"),
    box("spread", "spread"),
    el("small", {}, extra + (entry ? standingOf(entry) : line.words)),
  );
}

/** @param {View} view */
export function byCard(view) {
  const { night, place } = view.state;
  const card = /** @type {NightCard} */ (
    night.cards.find(({ id }) => id === place.card) ?? night.cards[0]
  );
  const options = night.cards.map(({ id, name, missing }) => ({
    value: id,
    label: missing ? name : `${name} (entered)`,
  }));
  const at = night.cards.indexOf(card);
  const others = [...night.cards.slice(at + 1), ...night.cards.slice(0, at)];
  const next = others.find(({ missing }) => missing);
  function goOn() {
    if (!next) return moveTo(view, { part: "standings" });
    moveTo(view, { card: next.id });
    view.focus(POINTS);
  }
  const headings = ["", "Against", "Game points", "Spread"].map((words) => el("span", {}, words));
  const missing =
    card.missing === 1 ? "1 line is not entered." : `${card.missing} lines are not entered.`;
  return [
    field({
      label: "Whose card?",
      value: card.id,
      options,
      change: (card) => moveTo(view, { card }),
    }),
    el(
      "ul",
      { class: "list night-card" },
      el("li", { class: "card-line headings", "aria-hidden": true }, headings),
      card.lines.map((line) => cardLine(line, card, view)),
    ),
    el(
      "p",
      { class: "card-total", role: "status" },
      `${card.name}'s card comes to `,
      el("strong", {}, card.total),
      el("small", {}, card.missing ? missing : "Check this against the paper card."),
    ),
    button(next ? `Next card: ${next.name}` : "See the standings", goOn, {
      kind: "primary",
      id: "next-card",
    }),
  ];
}
