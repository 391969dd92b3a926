/** Adding a game from a real table, at whatever detail is remembered. The server checks each line. */

import { post, sentence } from "../api.js";
import { device } from "../device.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { button, buttons, card, choice, form, list, note, notice, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { blankDeal, blankGame, draft, keepDraft } from "./parts/draft.js";
import { cardsLine, checkedLine, figuresLine, textLine } from "./parts/lines.js";
import { whose } from "./parts/who.js";

/** @import { AddedGame, FormCheck } from "#answers" */
/** @import { Deal, Game } from "./parts/draft.js" */
/**
 * @typedef {object} State
 * @property {Game} game
 * @property {FormCheck} found What the last check said.
 * @property {string} typing The line that was being typed then. A fault in it is only a prompt.
 * @property {string[]} picking The lines whose keys are out.
 * @property {string} trouble Why nothing is saved yet.
 * @property {AddedGame | null} added The last game to be saved.
 * @property {boolean} begun Whether anything has been typed since.
 * @property {HTMLElement} owner
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

const PAUSE_MS = 300;
const SIDES = ["You", "They"];
const TABLES = [
  { value: "standard", label: "To 121" },
  { value: "short", label: "To 61" },
];
const DEALERS = [
  { value: "me", label: "Me" },
  { value: "them", label: "Them" },
];
const UNCHECKED = { faults: {}, understood: {}, summary: "" };
const ABOUT =
  "The final score is enough. Add any deals that you remember, leave blank what you do not, and the coach grades the rest.";

let timer = 0;

/** Check the form once the player pauses. @param {View} view */
function checkSoon(view) {
  async function check() {
    const { game } = view.state;
    const found = await post("/api/games/check", game);
    const typing = document.activeElement?.closest(".checked-line")?.getAttribute("data-key") ?? "";
    if (game === view.state.game) view.set({ found, typing });
  }
  clearTimeout(timer);
  if (view.signal.aborted) return;
  timer = setTimeout(
    () => check().catch((error) => view.set({ trouble: sentence(error) })),
    PAUSE_MS,
  );
}

/** @param {View} view @param {(game: Game) => unknown} change Given a copy of the game to change. */
function edit(view, change) {
  const game = structuredClone(view.state.game);
  change(game);
  keepDraft(game);
  view.set({ game, trouble: "", begun: true });
  checkSoon(view);
}

/** @param {State} state @param {string} name @returns {import("./parts/lines.js").Finding} */
function finding({ found, typing }, name) {
  const [fault, read] = [found.faults[name], found.understood[name]];
  return {
    name,
    words: fault ?? (read ? `✓ ${read}` : ""),
    wrong: Boolean(fault) && name !== typing,
  };
}

/** @param {View} view */
async function save(view) {
  clearTimeout(timer);
  await view.act(async () => {
    const { game } = view.state;
    const found = await post("/api/games/check", game);
    if (Object.keys(found.faults).length)
      return { found, typing: "", trouble: "Nothing is saved yet: one line needs putting right." };
    const added = await post("/api/games/add", game);
    keepDraft(null);
    const next = blankGame({ date: game.date, table: game.table, opponent: game.opponent });
    return { game: next, found: UNCHECKED, picking: [], trouble: "", added, begun: false };
  }, "save");
  const fault = document.querySelector(".finding.error");
  if (fault) {
    fault.parentElement?.querySelector("input")?.focus({ preventScroll: true });
    fault.scrollIntoView({ block: "center" });
  } else if (view.state.added && !view.state.begun) {
    view.focus(".saved-game");
    scrollTo(0, 0);
  }
}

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

/** @param {View} view @param {string} name @param {string} legend @param {string[]} labels @param {(game: Game) => string[] | undefined} values */
function scoresLine(view, name, legend, labels, values) {
  return figuresLine(
    finding(view.state, name),
    legend,
    labels,
    values(view.state.game) ?? [],
    (at, value) => edit(view, (game) => values(game)?.splice(at, 1, value)),
  );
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

/** It stays while the next is typed, since taking it away would make that line jump. @param {State} state */
function lastSaved({ added, begun }) {
  if (!added) return null;
  const saved = device.stores ? "Saved" : "Added";
  return el(
    "section",
    { class: "saved-game sheet stack", role: "status", tabindex: -1 },
    el("h2", {}, begun ? `The last game was ${saved.toLowerCase()}` : saved),
    el("p", {}, added.lines.join(" ")),
    buttons(
      added.review && button("Review it", `#/games/${added.review}`),
      button("Past games", "#/games"),
    ),
  );
}

/** Enter moves on, as Next does on a phone: only the button saves. @param {KeyboardEvent} event */
function moveOnAtEnter(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const found = event.target.form?.querySelectorAll("input, .primary") ?? [];
  const stops = /** @type {HTMLElement[]} */ ([...found]);
  stops[stops.indexOf(event.target) + 1]?.focus();
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { game, found, trouble, owner } = state;
  const setting = (/** @type {keyof Game} */ key) => (/** @type {string | boolean} */ value) =>
    edit(view, (game) => Object.assign(game, { [key]: value }));
  const dealt = game.deals.length > 0;
  const onchange = () => setting("abandoned")(!game.abandoned);
  const stopped = el("input", { type: "checkbox", checked: game.abandoned, onchange });
  const sheet = form(
    () => save(view),
    card(
      el("h2", {}, "The game"),
      textLine(finding(state, "opponent"), "Your opponent", game.opponent, setting("opponent")),
      textLine(finding(state, "date"), "The date", game.date, setting("date"), "date"),
      choice({ label: "Length", options: TABLES, value: game.table, change: setting("table") }),
    ),
    game.deals.map((deal, at) => dealSheet(view, deal, at)),
    buttons(
      button(
        dealt ? "Add the next deal" : "Add a deal",
        () => reshape(view, (deals) => deals.push(blankDeal())),
        { icon: "plus" },
      ),
      dealt && button("Take off the last deal", () => takeOff(view), { kind: "quiet" }),
    ),
    card(
      el("h2", {}, "The result"),
      scoresLine(view, "result", "The final score", SIDES, (game) => game.result),
      dealt && el("label", { class: "tick-box" }, stopped, "We never finished this game"),
      el("p", { class: "understood", "aria-live": "polite" }, found.summary),
      button("Save the game", null, { kind: "primary", big: true }),
      trouble && notice(trouble, "bad"),
      view.problem("save"),
    ),
  );
  const listeners = { onkeydown: moveOnAtEnter, onfocusout: () => checkSoon(view) };
  const importing = { title: "Import a file or a sheet of results", href: "#/games/import" };
  return [
    lastSaved(state),
    note(ABOUT),
    owner,
    el("div", { class: "checked-form", ...listeners }, sheet),
    list([row({ icon: "share", ...importing })]),
  ];
}

/** @param {HTMLElement} root @param {unknown} _ @param {URLSearchParams} query It may name the `opponent`. */
export function show(root, _, query) {
  let recheck = () => {};
  /** @returns {Promise<State>} */
  async function load() {
    const owner = await whose(
      (name) => `This game will be ${name}’s.`,
      () => recheck(),
    );
    const kept = draft();
    const isBlank = !kept.deals.length && !kept.result.some(Boolean);
    const game = { ...kept, opponent: (isBlank && query.get("opponent")) || kept.opponent };
    const quiet = { found: UNCHECKED, typing: "", picking: [], trouble: "" };
    return { game, owner, added: null, begun: false, ...quiet };
  }
  /** @param {View} view */
  function start(view) {
    recheck = () => checkSoon(view);
    view.signal.addEventListener("abort", () => clearTimeout(timer));
    recheck();
  }
  return mount(root, {
    title: "Add a game",
    back: "#/me",
    styles: ["pages/lines"],
    load,
    draw,
    start,
  });
}
