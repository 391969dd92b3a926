/** Any hand in, and its tosses ranked out. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { el, gameOnTable } from "../dom.js";
import { percent, signed } from "../format.js";
import { button, buttons, choice, field, fold, form, list, note, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { grid } from "../report/tables.js";
import { holderOnLeaving } from "../table/table.js";
import { showOtherMoves, showWhyNot, theFigures, WHY_NOT } from "../why-not.js";
import { face, group, markedFace, paragraphs, withSuits } from "./parts/hands.js";
import { pack } from "./parts/pack.js";

/** @import { AnalyserTable, AnalyserTables, RankedTosses } from "#answers" */
/** @typedef {AnalyserTables & {table: string, text: string, crib: string, scores: string[], ranking: RankedTosses | null}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const EXAMPLE = ["5H", "5S", "JD", "QC", "2C", "9D"];
const LISTED = 4;
const CHANCES = { win: "Win", skunk: "Skunk", skunked: "Skunked" };
/** A rank, with or without its suit. */
const CARD = /\b(10|[2-9ATJQK])(?:([CDHS])\b|([♣♦♥♠])|\b)/gi;
/** What may be typed after the cards. */
const EXTRAS =
  /\b(?:mine|my|theirs?|dealer|pone|left|right|partners?|standard|short|lowball|why|(?:three|five)[- ](?:handed|card)|at)\b|$/i;

/** The cards in a text. One without a suit has no place in the pack. @param {string} text */
function typedCards(text) {
  return [...text.slice(0, text.search(EXTRAS)).matchAll(CARD)].map((found) => {
    const [whole, rank = "", letter, sign = "?"] = found;
    const suit = letter ?? "CDHS"["♣♦♥♠".indexOf(sign)] ?? "";
    const code = (rank.replace("10", "T") + suit).toUpperCase();
    return { code, from: found.index, to: found.index + whole.length };
  });
}

/** What the chosen table asks for, with its number of cards as a word. @param {State} state */
function askedFor({ tables, table }) {
  const asked = /** @type {AnalyserTable} */ (tables[table]);
  return { ...asked, many: asked.dealt === 5 ? "five" : "six" };
}

/** The crib stays whose it was, if that seat is at the new table. @param {View} view @param {string} table */
function changeTable(view, table) {
  const { cribs } = askedFor({ ...view.state, table });
  view.set({ table, crib: view.state.crib in cribs ? view.state.crib : "me", ranking: null });
}

/** Only the card that was pressed comes or goes: the rest stays as it was typed. @param {View} view @param {string} code */
function toggle(view, code) {
  const { text } = view.state;
  const cards = typedCards(text);
  const held = cards.find((each) => each.code === code);
  const { dealt, many } = askedFor(view.state);
  if (!held && cards.length >= dealt) return toast(`That is ${many} already. Take one out first.`);
  const { from, to } = held ?? { from: text.search(EXTRAS), to: text.search(EXTRAS) };
  const parts = [text.slice(0, from), held ? "" : code.replace("T", "10"), text.slice(to)];
  view.set({ text: parts.join(" ").replace(/ +/g, " ").trim() });
}

/** @param {State} state @returns {Promise<RankedTosses | null>} None if the player thinks better of it. */
async function rankingOf(state) {
  const { text, table, crib } = state;
  const scores = askedFor(state).scores.map((_, side) => state.scores[side]?.trim() ?? "");
  if (scores.some(Boolean) && !scores.every(Boolean)) {
    const all = scores.length === 2 ? "both" : "all three";
    throw new Error(`Give ${all} scores, or leave ${all} empty.`);
  }
  const score = scores[0] ? scores.join("-") : null;
  const onScreen = { game: gameOnTable(), holder: holderOnLeaving() };
  const asked = { text, table, dealt_by: crib, score, ...onScreen };
  let ranking = await post("/api/analyser", asked);
  while ("warning" in ranking) {
    const answers = ["No, thank you", "Rank it"];
    if ((await ask("Rank your own hand?", [ranking.warning], answers)) !== 1) return null;
    ranking = await post("/api/analyser", { ...asked, agreed: true });
  }
  return ranking;
}

/** @param {View} view */
async function rank(view) {
  view.set({ ranking: null });
  await view.act(async () => ({ ranking: await rankingOf(view.state) }), "rank");
  view.focus(".ranking h2");
  document.querySelector(".ranking")?.scrollIntoView({ block: "nearest" });
}

/** @param {RankedTosses} ranking */
function everyFigure({ id, notes, chances, options, hand_stake, crib_stake }) {
  const rows = options.map((option) => {
    const { toss, points, hand, crib, pegging, low, high, starters } = option;
    const worth = [points.toFixed(2), ...chances.map((name) => percent(option[name] ?? 0))];
    const parts = [
      (hand_stake * hand).toFixed(2),
      signed(crib_stake * crib, 2),
      signed(pegging, 2),
    ];
    return [withSuits(toss.join(" ")), ...worth, ...parts, `${low}–${high}`, withSuits(starters)];
  });
  const worth = ["Total", ...chances.map((name) => CHANCES[name])];
  const extreme = hand_stake < 0 ? "Worst starters" : "Best starters";
  const headings = ["Toss", ...worth, "Hand", "Crib", "Peg", "Range", extreme];
  return fold(
    "Details of every toss",
    grid(headings, rows, [...headings.keys()].slice(1)),
    note([...notes, `Position ID: ${id}`].join(" ")),
  );
}

/** @param {RankedTosses} ranking */
function ranked(ranking) {
  const { heading, reason, why, others, chances, options } = ranking;
  const [best] = options;
  const tossed = best.toss.map((name) => markedFace(name, { best: true }));
  const split = [group("Keep", best.keep.map(face)), group("Toss", tossed)];
  const rows = options.slice(0, LISTED).map(({ toss, points, win }, at) => {
    const other = others[at - 1];
    const wins = chances.includes("win") ? `It wins ${percent(win ?? 0)} of games. ` : "";
    return row({
      title: withSuits(`Toss ${toss.join(" and ")}`),
      line: wins + (other ? "Why not this?" : "This is best."),
      end: `${points.toFixed(1)} points`,
      onclick: other && (() => showWhyNot(other)),
    });
  });
  return el(
    "section",
    { class: "ranking stack" },
    el("h2", { tabindex: -1 }, "The best toss"),
    el("div", { class: "study-felt" }, el("div", { class: "study-row" }, split)),
    paragraphs([reason.words]),
    theFigures(why.slice(reason.words.length).trim()),
    list(rows),
    others.length >= LISTED && button(WHY_NOT, () => showOtherMoves(others)),
    note(withSuits(heading)),
    everyFigure(ranking),
  );
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { tables, table, text, crib, scores, ranking } = state;
  const { dealt, many, cribs, scores: sides } = askedFor(state);
  const picked = typedCards(text).map(({ code }) => code);
  const scoreFields = sides.map((label, side) =>
    field({
      label,
      value: scores[side] ?? "",
      change: (score) =>
        view.set({ scores: Object.assign([...view.state.scores], { [side]: score }) }),
      inputmode: "numeric",
      size: 4,
    }),
  );
  const asking = form(
    () => rank(view),
    field({
      label: "The game",
      value: table,
      options: Object.entries(tables).map(([value, { label }]) => ({ value, label })),
      change: (table) => changeTable(view, table),
    }),
    choice({
      label: "Whose crib",
      unlabelled: "them" in cribs,
      options: Object.entries(cribs).map(([value, label]) => ({ value, label })),
      value: crib,
      change: (crib) => view.set({ crib }),
    }),
    pack(picked, (code) => toggle(view, code)),
    field({
      label: dealt === 5 ? "Five cards" : "Six cards",
      value: text,
      change: (text) => view.set({ text }),
      line: "You may leave out the suits.",
      placeholder: EXAMPLE.slice(0, dealt).join(" "),
      spellcheck: "false",
      required: true,
    }),
    el(
      "div",
      { class: picked.length < dealt ? "analyser-go" : "analyser-go ready" },
      buttons(
        button("Clear", () => view.set({ text: "", ranking: null })),
        button("Find the best toss", null, { kind: "primary" }),
      ),
    ),
    view.problem("rank"),
    fold("Allow for the score", scoreFields),
  );
  const about = note(`Pick ${many} cards, or type them below.`);
  return [about, asking, ranking && ranked(ranking)];
}

/** @param {HTMLElement} root */
export function show(root) {
  /** @returns {Promise<State>} */
  async function load() {
    const game = gameOnTable();
    const offer = await get(`/api/analyser/tables?game=${game || 0}`);
    return { ...offer, table: offer.likeliest, text: "", crib: "me", scores: [], ranking: null };
  }
  return mount(root, {
    title: "Toss analyser",
    back: "#/learn",
    styles: ["pages/learn", "pages/report"],
    load,
    draw,
  });
}
