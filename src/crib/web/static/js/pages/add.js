/** Adding a game from a real table, at whatever detail is remembered. The server checks each line. */

import { post, sentence } from "../api.js";
import { device } from "../device.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { cardsLine, figuresLine, textLine } from "./parts/lines.js";
import { whose } from "./parts/who.js";
import { button, choices, form, link, note, panel, Status } from "./parts/widgets.js";

/**
 * @typedef {{hand: string, toss: string, starter: string, play: string, counts: string[], score: string[]}} Deal
 * @typedef {{id: string, opponent: string, date: string, table: string, dealer: string, opening: string[], deals: Deal[], result: string[], abandoned: boolean}} Game
 */

const DRAFT = "crib-game-draft";
const PAUSE_MS = 300;
const SIDES = ["You", "They"];
const TABLES = { standard: "To 121", short: "To 61" };

function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Partial<Game>} [kept] What carries over from one game of a night to the next. @returns {Game} */
function blankGame(kept = {}) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(16) ?? "";
  const scores = { opening: ["", ""], result: ["", ""], abandoned: false };
  return {
    id,
    opponent: "",
    date: today(),
    table: "standard",
    dealer: "",
    deals: [],
    ...scores,
    ...kept,
  };
}

/** @returns {Deal} */
function blankDeal() {
  return { hand: "", toss: "", starter: "", play: "", counts: ["", "", ""], score: ["", ""] };
}

/** A reload, or a phone that drops the tab, must not lose an evening's typing. @returns {Game} */
function draft() {
  try {
    return JSON.parse(localStorage.getItem(DRAFT) ?? "") ?? blankGame();
  } catch {
    return blankGame();
  }
}

/** @param {Game | null} game */
function keepDraft(game) {
  try {
    localStorage.setItem(DRAFT, JSON.stringify(game));
  } catch {
    // The browser keeps nothing, and the form works without it.
  }
}

/** @param {Game} game @param {Deal} deal @param {number} at */
function dealPanel(game, deal, at) {
  const dealer = choices("Who dealt", ["me", "them"], game.dealer, (who) => {
    game.dealer = who;
  });
  dealer.append(el("small", { "data-line": "dealer" }));
  const first = [
    dealer,
    figuresLine(
      "opening",
      "The score before it, unless it was the first deal",
      SIDES,
      game.opening,
    ),
  ];
  return panel(
    `Deal ${at + 1}`,
    at === 0 && el("div", { class: "lines" }, first),
    cardsLine(`${at}.hand`, "Your six cards", deal, "hand", { most: 6 }),
    cardsLine(`${at}.toss`, "The two that you tossed", deal, "toss", {
      most: 2,
      from: () => deal.hand,
    }),
    cardsLine(`${at}.starter`, "The starter", deal, "starter", { most: 1 }),
    cardsLine(`${at}.play`, "The play: both players’ cards, in order", deal, "play", { most: 8 }),
    figuresLine(`${at}.counts`, "The counts", ["Your hand", "Their hand", "The crib"], deal.counts),
    figuresLine(`${at}.score`, "The score after it", SIDES, deal.score),
  );
}

/** @param {HTMLElement} root */
export async function show(root) {
  const owner = await whose((name) => `This game will be ${name}’s.`, changed);
  let [game, asked, timer] = [draft(), 0, 0];
  const [status, news] = [new Status(), el("div", { role: "status", tabindex: -1 })];
  const summary = el("p", { class: "lead", "aria-live": "polite" });
  const sheet = form(() => status.run(save, "Saving…"));
  sheet.classList.add("lines");

  /** A fault in the line that is being typed is only a prompt, until the player leaves it. */
  async function check(final = false) {
    const number = ++asked;
    const { faults, understood, summary: words } = await post("/api/games/check", game);
    if (number !== asked && !final) return null;
    summary.textContent = words;
    let first = null;
    for (const mark of /** @type {NodeListOf<HTMLElement>} */ (
      sheet.querySelectorAll("[data-line]")
    )) {
      const name = mark.dataset.line ?? "";
      const [fault, read] = [faults[name], understood[name]];
      const typing = !final && mark.parentElement?.contains(document.activeElement);
      mark.textContent = fault ?? (read ? `✓ ${read}` : "");
      mark.className = fault && !typing ? "error" : "muted";
      if (fault) first ??= mark;
    }
    return first;
  }

  function changed() {
    keepDraft(game);
    clearTimeout(timer);
    timer = setTimeout(() => check().catch((error) => status.say(sentence(error), true)), PAUSE_MS);
  }

  async function save() {
    clearTimeout(timer);
    const fault = await check(true);
    if (fault) {
      fault.parentElement?.querySelector("input")?.focus({ preventScroll: true });
      fault.scrollIntoView({ block: "center" });
      return "Nothing is saved yet: one line needs putting right.";
    }
    const { lines, review } = await post("/api/games/add", game);
    const onward = [
      review && link("Review it", `#/review/${review}`),
      link("Past games", "#/games"),
    ];
    news.replaceChildren(
      panel(
        device.stores ? "Saved" : "Added",
        el("p", {}, lines.join(" ")),
        el("p", { class: "row" }, onward),
      ),
    );
    game = blankGame({ date: game.date, table: game.table, opponent: game.opponent });
    keepDraft(null);
    draw();
    news.focus();
    scrollTo(0, 0);
    return "";
  }

  /** @param {() => unknown} change */
  function reshape(change) {
    change();
    draw();
    changed();
    [...sheet.querySelectorAll("section")].at(-2)?.querySelector("input")?.focus();
  }

  async function takeOff() {
    const blank = JSON.stringify(game.deals.at(-1)) === JSON.stringify(blankDeal());
    const words = ["What you have typed for it will be lost."];
    if (blank || (await ask("Take off the last deal?", words, ["Keep it", "Take it off"])) === 1)
      reshape(() => game.deals.pop());
  }

  function draw() {
    const dealt = game.deals.length > 0;
    const stopped = el("input", { type: "checkbox", checked: game.abandoned });
    stopped.addEventListener("change", () => Object.assign(game, { abandoned: stopped.checked }));
    summary.textContent = "";
    sheet.replaceChildren(
      panel(
        "The game",
        textLine("opponent", "Your opponent", game, "opponent"),
        textLine("date", "The date", game, "date", "date"),
        choices(
          "Length",
          Object.keys(TABLES),
          game.table,
          (table) => Object.assign(game, { table }),
          TABLES,
        ),
      ),
      ...game.deals.map((deal, at) => dealPanel(game, deal, at)),
      el(
        "p",
        { class: "row" },
        button(dealt ? "Add the next deal" : "Add a deal", () =>
          reshape(() => game.deals.push(blankDeal())),
        ),
        dealt && button("Take off the last deal", takeOff),
      ),
      panel(
        "The result",
        figuresLine("result", "The final score", SIDES, game.result),
        dealt && el("label", { class: "tick" }, stopped, "We never finished this game"),
        summary,
        el("button", { class: "primary" }, "Save the game"),
        status.node,
      ),
    );
  }

  for (const event of ["input", "change", "focusout"])
    sheet.addEventListener(event, () => setTimeout(changed));
  sheet.addEventListener("input", () => {
    status.say("");
    // Taking it away would make the line that is being typed jump.
    news
      .querySelector("h2")
      ?.replaceChildren(`The last game was ${device.stores ? "saved" : "added"}`);
  });
  // Enter moves on, as Next does on a phone: only the button saves.
  sheet.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const stops = [
      .../** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll("input, .primary")),
    ];
    stops[stops.indexOf(event.target) + 1]?.focus();
  });
  root.append(
    el("h1", {}, "Add a game"),
    news,
    owner,
    note(
      "For a game at a real table. The final score is enough. Add any deals that you remember, leave blank what you do not, and the coach grades the rest.",
    ),
    sheet,
    el("p", { class: "row" }, link("Import a file or a sheet of results", "#/games/import")),
  );
  draw();
  changed();
  return () => clearTimeout(timer);
}
