/** The form for a game from a real table. The same one adds a game and corrects it. */

import { el } from "../../dom.js";
import { button, buttons, card, choice, field, fold, form, notice } from "../../kit/kit.js";
import { checkSoon, edit, finding, scoresLine } from "./checking.js";
import { dealSheets } from "./deal-form.js";
import { today } from "./draft.js";
import { checkedLine, textLine } from "./lines.js";

/** @import { FormTable } from "#answers" */
/** @import { State, View } from "./checking.js" */
/** @import { Game } from "./draft.js" */

/** The labels of the other people's boxes, going left, by the number of seats. @type {Record<number, string[]>} */
const OTHERS = { 3: ["The third player"], 4: ["Your partner", "Your other opponent"] };

/** @param {View} view @param {keyof Game} key */
const setting = (view, key) => (/** @type {unknown} */ value) =>
  edit(view, (game) => Object.assign(game, { [key]: value }));

/** @param {State} state */
const tableOf = ({ game, tables }) =>
  /** @type {FormTable} */ (tables.find(({ value }) => value === game.table));

/** Everyone's names, from the player round to the left. @param {State} state */
function names(state) {
  const { player, opponent, others } = state.game;
  const typed = [player || "You", opponent || "They", ...others];
  return Array.from({ length: tableOf(state).seats }, (_, at) => typed[at] || `Player ${at + 1}`);
}

/** @param {State} state */
function sideNames(state) {
  const { sides } = tableOf(state);
  const everyone = names(state);
  const onSide = (/** @type {number} */ side) => everyone.filter((_, at) => at % sides === side);
  return Array.from({ length: sides }, (_, side) => onSide(side).join(" and "));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
function tickBox(label, checked, change) {
  const box = el("input", { type: "checkbox", checked, onchange: () => change(!checked) });
  return el("label", { class: "tick-box", "data-key": label }, box, label);
}

/** @param {State} state @param {View} view */
function company(state, view) {
  const { game, opponents } = state;
  const change = setting(view, "opponent");
  const offered = opponents.map((name) =>
    button(el("bdi", {}, name), () => change(name), { "aria-pressed": name === game.opponent }),
  );
  const others = (OTHERS[tableOf(state).seats] ?? []).map((label, at) =>
    field({
      label,
      value: game.others[at] ?? "",
      change: (name) => edit(view, ({ others }) => others.splice(at, 1, name)),
    }),
  );
  return [
    game.game > 0 &&
      textLine(finding(state, "player"), "Whose game", game.player, setting(view, "player")),
    textLine(finding(state, "opponent"), "Your opponent", game.opponent, change),
    offered.length > 1 && el("div", { class: "usual-people" }, buttons(offered)),
    others.length > 0 && checkedLine(finding(state, "others"), ...others),
  ];
}

/** Saying who won fills in their score, and leaves only the loser's to type. @param {State} state @param {View} view */
function result(state, view) {
  const { game } = state;
  const { target, has_skunks: hasSkunks } = tableOf(state);
  const sides = sideNames(state);
  const winner = game.result.findIndex((score) => Number(score) >= target);
  function choose(/** @type {number} */ side) {
    edit(view, ({ result }) => {
      if (winner >= 0) result[winner] = result[side] ?? "";
      result[side] = String(target);
    });
    view.focus(`[data-key="result"] .entry:nth-child(${side ? 1 : 2}) input`);
  }
  const options = sides.map((label, value) => ({ value, label }));
  const isBare = winner >= 0 && game.result.filter((score) => score.trim()).length === 1;
  return [
    choice({ label: "Who won", options, value: winner, change: choose }),
    scoresLine(view, "result", "The final score, if you know it", sides, (game) => game.result),
    isBare && hasSkunks && tickBox("It was a skunk", game.skunk, setting(view, "skunk")),
    game.deals.length > 0 &&
      tickBox("We never finished this game", game.abandoned, setting(view, "abandoned")),
  ];
}

/** @param {State} state @param {View} view */
function details(state, view) {
  const { game, tables } = state;
  function changeTable(/** @type {string} */ value) {
    const [old, next] = [tableOf(state), tables.find((table) => table.value === value)];
    const score = (/** @type {number} */ side) =>
      Number(game.result[side]) === old.target ? String(next?.target) : (game.result[side] ?? "");
    const result = Array.from({ length: next?.sides ?? 2 }, (_, side) => score(side));
    edit(view, (game) => Object.assign(game, { table: value, result, first_deal: null }));
  }
  const dealers = [
    ...names(state).map((label, value) => ({ value, label })),
    { value: -1, label: "Not known" },
  ];
  const changeDealer = (/** @type {number} */ at) =>
    setting(view, "first_deal")(at < 0 ? null : at);
  const firstCrib = { options: dealers, value: game.first_deal ?? -1, change: changeDealer };
  return fold(
    "The kind of game, first crib and best hands",
    checkedLine(
      finding(state, "table"),
      choice({ label: "The game", options: tables, value: game.table, change: changeTable }),
    ),
    checkedLine(finding(state, "first_deal"), choice({ label: "The first crib", ...firstCrib })),
    scoresLine(view, "best_hands", "The best hands", names(state), (game) => game.best_hands),
  );
}

/** Enter moves on, as Next does on a phone: only the button saves. @param {KeyboardEvent} event */
function moveOnAtEnter(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const found = event.target.form?.querySelectorAll("input, .primary") ?? [];
  const stops = /** @type {HTMLElement[]} */ ([...found]).filter(
    (each) => !each.closest("details:not([open])"),
  );
  stops[stops.indexOf(event.target) + 1]?.focus();
}

/** @param {View} view @param {string} label On the button. @param {() => unknown} save */
export function gameForm(view, label, save) {
  const { state } = view;
  const { game, found, trouble } = state;
  const day = game.date || today();
  const hasDeals = game.deals.length > 0;
  const saving = [
    el("p", { class: "understood", "aria-live": "polite" }, found.summary),
    button(label, null, { kind: "primary", big: true }),
    trouble && notice(trouble, "bad"),
    view.problem("save"),
  ];
  const sheet = form(
    save,
    card(
      company(state, view),
      textLine(finding(state, "date"), "The date", day, setting(view, "date"), "date"),
      result(state, view),
      !hasDeals && saving,
    ),
    details(state, view),
    (hasDeals || tableOf(state).seats === 2) && dealSheets(view),
    hasDeals && card(saving),
  );
  const listeners = { onkeydown: moveOnAtEnter, onfocusout: () => checkSoon(view) };
  return el("div", { class: "checked-form", ...listeners }, sheet);
}
