/** Any six cards in, and their tosses ranked out. */

import { post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { face, group, paragraphs, withSuits } from "./parts/hands.js";
import { pack } from "./parts/pack.js";
import {
  button,
  choices,
  field,
  form,
  note,
  percent,
  row,
  Status,
  signed,
  THINKING,
  table,
} from "./parts/widgets.js";

/**
 * @typedef {object} Toss
 * @property {string[]} toss
 * @property {string[]} keep
 * @property {number} hand
 * @property {number} crib
 * @property {number} pegging
 * @property {number} points
 * @property {number | null} win
 * @property {number} low
 * @property {number} high
 * @property {string} starters
 */

/** @typedef {{heading: string, why: string, dealer: boolean, id: string, notes: string[], options: [Toss, ...Toss[]]}} Ranking */

const DEALT = 6;
const WHOLE_CARD = /\b(?:10|[2-9ATJQK])[CDHS]\b/g;

/** @param {Ranking} ranking */
function ranked({ heading, why, dealer, id, notes, options }) {
  const [best] = options;
  const scored = best.win !== null;
  const rows = options.map((option, at) => {
    const parts = [
      option.hand.toFixed(2),
      signed(dealer ? option.crib : -option.crib, 2),
      signed(option.pegging, 2),
    ];
    const worth = [option.points.toFixed(2), ...(option.win === null ? [] : [percent(option.win)])];
    const cells = [
      withSuits(option.toss.join(" ")),
      ...worth,
      ...parts,
      `${option.low}–${option.high}`,
    ];
    return row([...cells, withSuits(option.starters)], at ? null : "marked");
  });
  const headings = [
    "Toss",
    "Total",
    ...(scored ? ["Win"] : []),
    "Hand",
    "Crib",
    "Peg",
    "Range",
    "Best starters",
  ];
  const scroller = {
    class: "wide",
    tabindex: 0,
    role: "region",
    "aria-label": "Every toss, the best first",
  };
  const cards = el(
    "div",
    { class: "seat" },
    group("Keep", best.keep.map(face)),
    group("Toss", best.toss.map(face)),
  );
  const title = el("h2", { tabindex: -1 }, withSuits(heading));
  return [
    el(
      "section",
      { class: "step" },
      title,
      el("div", { class: "baize" }, cards),
      el("div", { class: "commentary" }, paragraphs([why])),
    ),
    el("div", scroller, table("figures", headings, rows)),
    note([...notes, `Position ID: ${id}`].join(" ")),
  ];
}

/** @param {HTMLElement} root */
export async function show(root) {
  const typed = el("input", {
    placeholder: "5H 5S JD QC 2C 9D",
    autocomplete: "off",
    spellcheck: "false",
    required: true,
  });
  const score = () =>
    el("input", { inputmode: "numeric", autocomplete: "off", size: 4, placeholder: "Any" });
  const [mine, theirs] = [score(), score()];
  const [status, answer] = [new Status(), el("div")];
  let whose = "mine";

  /** @returns {string[]} */
  const picked = () =>
    (typed.value.toUpperCase().match(WHOLE_CARD) ?? []).map((name) => name.replace("10", "T"));
  const cards = pack((code) => {
    const others = picked().filter((each) => each !== code);
    if (others.length >= DEALT)
      return status.say("That is six already. Press one of them to put it back.");
    const hand = others.length < picked().length ? others : [...others, code];
    typed.value = hand.join(" ").replaceAll("T", "10");
    cards.mark(hand);
    status.say("");
  });
  typed.addEventListener("input", () => cards.mark(picked()));

  function clear() {
    typed.value = "";
    cards.mark([]);
    status.say("");
  }

  async function rank() {
    const at = mine.value || theirs.value ? `${mine.value || 0}-${theirs.value || 0}` : null;
    const asked = { text: typed.value, dealer: whose === "mine", score: at };
    answer.replaceChildren();
    let ranking = await post("/api/analyser", asked);
    if (ranking.warning) {
      if ((await ask("Rank your own hand?", [ranking.warning], ["No, thank you", "Rank it"])) !== 1)
        return undefined;
      ranking = await post("/api/analyser", { ...asked, agreed: true });
    }
    answer.replaceChildren(...ranked(ranking));
    answer.querySelector("h2")?.focus({ preventScroll: true });
    answer.scrollIntoView();
    return undefined;
  }

  const chooseCrib = (/** @type {string} */ chosen) => {
    whose = chosen;
  };
  root.append(
    el("h1", {}, "Toss analyser"),
    note("Which two cards should go to the crib? Pick six, or type them. Suits may be left out."),
    cards.node,
    form(
      () => status.run(rank, THINKING),
      field("Six cards", typed),
      button("Clear", clear),
      choices("Whose crib", ["mine", "theirs"], whose, chooseCrib),
      field("Your score", mine),
      field("Their score", theirs),
      el("button", { class: "primary" }, "Rank the tosses"),
    ),
    status.node,
    answer,
  );
}
