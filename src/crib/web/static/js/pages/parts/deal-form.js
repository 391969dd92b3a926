/** The deals of the form for a game. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { button, buttons, choice } from "../../kit/kit.js";
import { edit, finding, scoresLine } from "./checking.js";
import { blankDeal } from "./draft.js";
import { cardsLine, checkedLine } from "./lines.js";

/** @import { View } from "./checking.js" */
/** @import { Deal } from "./draft.js" */

const SIDES = ["You", "They"];
const DEALERS = [
  { value: "me", label: "Me" },
  { value: "them", label: "Them" },
];

/** @param {View} view @param {(deals: Deal[]) => unknown} change */
function reshape(view, change) {
  edit(view, (game) => change(game.deals));
  view.focus(`[data-key="deal ${view.state.game.deals.length - 1}"] input`);
}

/** @param {View} view */
async function takeOff(view) {
  const blank = JSON.stringify(view.state.game.deals.at(-1)) === JSON.stringify(blankDeal());
  const words = ["What you have typed for it will be lost."];
  if (blank || (await ask("Take off the last deal?", words, ["Keep it", "Take it off"])) === 1)
    reshape(view, (deals) => deals.pop());
}

/** @param {View} view @param {Deal} deal @param {number} at */
function dealSheet(view, deal, at) {
  const { game, picking } = view.state;
  /** @param {"hand" | "toss" | "starter" | "play"} key @param {string} label @param {number} most */
  function cards(key, label, most, more = {}) {
    const name = `${at}.${key}`;
    const change = (/** @type {string} */ value) =>
      edit(view, ({ deals }) => deals.splice(at, 1, { ...deal, [key]: value }));
    const out = picking.includes(name);
    const toggle = () =>
      view.set({ picking: out ? picking.filter((each) => each !== name) : [...picking, name] });
    return cardsLine(
      finding(view.state, name),
      { label, value: deal[key], change, most, ...more },
      out,
      toggle,
    );
  }
  const change = (/** @type {string} */ dealer) =>
    edit(view, (game) => Object.assign(game, { dealer }));
  const opening = [
    checkedLine(
      finding(view.state, "dealer"),
      choice({ label: "Who dealt", options: DEALERS, value: game.dealer, change }),
    ),
    scoresLine(
      view,
      "opening",
      "The score before it, unless it was the first deal",
      SIDES,
      (game) => game.opening,
    ),
  ];
  return el(
    "section",
    { class: "sheet stack", "data-key": `deal ${at}` },
    el("h2", {}, `Deal ${at + 1}`),
    at === 0 && opening,
    cards("hand", "Your six cards", 6),
    cards("toss", "The two that you tossed", 2, { among: deal.hand }),
    cards("starter", "The starter", 1),
    cards("play", "The play: both players’ cards, in order", 8, { forgettable: true }),
    scoresLine(
      view,
      `${at}.counts`,
      "The counts",
      ["Your hand", "Their hand", "The crib"],
      (game) => game.deals[at]?.counts,
    ),
    scoresLine(view, `${at}.score`, "The score after it", SIDES, (game) => game.deals[at]?.score),
  );
}

/** Each deal, and the buttons that add one and take one off. @param {View} view */
export function dealSheets(view) {
  const { deals } = view.state.game;
  const add = () => reshape(view, (deals) => deals.push(blankDeal()));
  return [
    ...deals.map((deal, at) => dealSheet(view, deal, at)),
    buttons(
      button(deals.length ? "Add the next deal" : "Add a deal", add, { icon: "plus" }),
      deals.length > 0 && button("Take off the last deal", () => takeOff(view), { kind: "quiet" }),
    ),
  ];
}
