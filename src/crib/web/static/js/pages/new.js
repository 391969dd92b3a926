/**
 * Setting up a game: against a computer, with people at this screen, or from a code or a position.
 * Nothing is stored until the game is started.
 */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { button, choice, columns, field, fold, form, note, notice, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { readdress } from "../navigation.js";
import { sit } from "../table/sit.js";
import { COMPUTER, companyOf, NEWCOMER, seatFields } from "./parts/seats.js";
import { allowed, opponentChoice, refusals, termField, usualTerms } from "./parts/terms.js";
import { named, nameField, startGuided, welcome } from "./parts/welcome.js";
import { redraw, whose } from "./parts/who.js";

/** @import { CodePreview, GameChoices } from "#answers" */
/**
 * @typedef {object} State
 * @property {GameChoices} offer
 * @property {import("./parts/terms.js").Terms} terms
 * @property {Node | null} owner The line that says whose game it will be, if Crib knows them.
 * @property {string} name As typed, if it does not.
 * @property {import("./parts/seats.js").Holder[]} holders
 * @property {string} hints
 * @property {string} from One of `STARTS`, or "" for the beginning.
 * @property {string} typed The code, the ID or the scores.
 * @property {CodePreview | null} code
 * @property {string} crib Whose it is, in a game from a score.
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** @type {Record<string, {label: string, asks: string, line: string}>} */
const STARTS = {
  challenge: {
    label: "A code",
    asks: "Your friend’s code",
    line: "You get the cards that they had, and try to beat their score.",
  },
  score: {
    label: "A score",
    asks: "The scores, yours first",
    line: "This game stays out of your career.",
  },
  position: {
    label: "A position",
    asks: "The position’s ID",
    line: "An ID comes from a review or a puzzle. This game stays out of your career.",
  },
};

/** @param {...string} labels */
const optionsOf = (...labels) => labels.map((label) => ({ value: label, label }));

/** A code or an ID brings its own table. @param {State} state */
function tableOf({ from, code, terms }) {
  if (from === "position") return "standard";
  return from === "challenge" ? (code?.table ?? "standard") : terms.table;
}

/** @param {State} state */
const sizeOf = (state) => state.offer.seats[tableOf(state)] ?? 2;
/** @param {State} state */
const seated = (state) => state.holders.slice(0, sizeOf(state) - 1).map(({ who }) => who);
/** A code names its own. @param {State} state */
const choosesComputer = (state) => seated(state).includes(COMPUTER) && !state.code?.opponent;

/** The body for /api/table/sit. What is missing is thrown. @param {State} state */
function request(state) {
  const { from, typed } = state;
  const { table, opponent, counting, match } = allowed(state, tableOf(state));
  if (from && !typed.trim()) throw new Error(`Please fill in “${STARTS[from].asks}” first.`);
  const company = companyOf(state.holders, sizeOf(state));
  return {
    ...(!state.owner && named(state.name)),
    ...(choosesComputer(state) && { opponent }),
    ...(from ? { [from]: typed } : { table, match }),
    ...(from === "score" && { table, dealer: state.crib === "Mine" }),
    company,
    counting,
    hints: company.length > 0 && state.hints === "Allowed",
    afresh: true,
  };
}

/** A code is wrong until its last letter, so any fault is left for starting to tell. @param {View} view */
async function readCode(view) {
  const { from, typed } = view.state;
  if (from !== "challenge") return;
  const address = /** @type {const} */ (`/api/table/code?code=${encodeURIComponent(typed)}`);
  const code = typed.trim() ? await get(address).catch(() => null) : null;
  if (view.state.from === from && view.state.typed === typed) view.set({ code });
}

/** @param {View} view */
async function start(view) {
  await readCode(view);
  const body = request(view.state);
  if (body.company.length) {
    const { namesakes } = await post("/api/table/check", body);
    const answers = ["Change the name", "Yes, the same person"];
    if (namesakes.length && (await ask("The same person?", namesakes, answers)) !== 1) return;
  }
  await sit(body);
}

/** @param {View} view */
function startButton(view) {
  return [view.problem("start"), button("Start the game", null, { kind: "primary", big: true })];
}

/** Who sits where, and what follows from that. @param {State} state @param {View} view */
function seats(state, view) {
  const others = state.offer.players.filter((name) => name !== state.offer.player);
  const hints = choice({
    label: "Hints and the tutor",
    options: optionsOf("Not allowed", "Allowed"),
    value: state.hints,
    change: (hints) => view.set({ hints }),
  });
  return [
    ...seatFields(state.holders, sizeOf(state), others, (holders) => view.set({ holders })),
    choosesComputer(state) && termField(view, "opponent", tableOf(state)),
    seated(state).some((who) => who !== COMPUTER) && hints,
  ];
}

/** @param {State} state @param {View} view */
function againstTheComputer(state, view) {
  return [
    columns(
      opponentChoice(view),
      stack(
        termField(view, "table"),
        termField(view, "counting"),
        termField(view, "match"),
        state.owner,
      ),
    ),
    el("div", { class: "stack in-sight" }, refusals(state), startButton(view)),
  ];
}

/** @param {State} state @param {View} view */
function withPeople(state, view) {
  return [
    termField(view, "table"),
    ...seats(state, view),
    refusals(state),
    ...startButton(view),
    fold("Counting and matches", termField(view, "counting"), termField(view, "match")),
    state.owner,
  ];
}

/** @param {State} state @param {View} view */
function fromElsewhere(state, view) {
  const { from, typed, code, crib } = state;
  const example = sizeOf(state) === 3 ? "95-102-88" : "95-102";
  const { asks, line } = STARTS[from];
  function type(/** @type {string} */ typed) {
    view.set({ typed });
    void readCode(view);
  }
  return [
    choice({
      label: "Start from",
      unlabelled: true,
      options: Object.entries(STARTS).map(([value, { label }]) => ({ value, label })),
      value: from,
      change: (from) => view.set({ from, typed: "", code: null }),
    }),
    field({
      label: asks,
      value: typed,
      change: type,
      line: from === "score" ? `Such as ${example}. ${line}` : line,
      spellcheck: "false",
    }),
    code && notice(code.words, "good"),
    from === "score" &&
      choice({
        label: "Whose crib is it?",
        options: optionsOf("Mine", "Theirs"),
        value: crib,
        change: (crib) => view.set({ crib }),
      }),
    refusals(state, tableOf(state)),
    ...startButton(view),
    fold(
      "Opponent and counting",
      from === "score" && termField(view, "table"),
      seats(state, view),
      termField(view, "counting", tableOf(state)),
    ),
    state.owner,
  ];
}

/** @param {string} asked @param {URLSearchParams} query @returns {Promise<State>} */
async function load(asked, query) {
  const offer = await get("/api/table/choices");
  const others = offer.players.filter((name) => name !== offer.player);
  const friend = query.get("with") ?? others[0] ?? "";
  const first = {
    who: others.includes(friend) ? friend : NEWCOMER,
    typed: query.get("with") ?? "",
  };
  const computer = { who: COMPUTER, typed: "" };
  return {
    offer,
    terms: usualTerms(offer, query),
    owner: offer.player ? await whose((name) => `This game will be ${name}’s.`, redraw) : null,
    name: query.get("name") ?? "",
    holders: [asked === "people" ? first : computer, computer, computer],
    hints: "Not allowed",
    from: Object.hasOwn(STARTS, asked) ? asked : "",
    typed: query.get("code") ?? "",
    code: null,
    crib: "Mine",
  };
}

/** Begin the guided game, after asking the name of someone new. @param {HTMLElement} root */
function showGuided(root) {
  return mount(root, {
    title: "A guided game",
    back: "#/",
    styles: ["pages/play"],
    load: async () => ({ known: Boolean((await get("/api/who")).person), name: "" }),
    draw: ({ known }, view) =>
      known ? [note("One moment…"), view.problem("start")] : welcome(view, { guided: true }),
    start(view) {
      if (!view.state.known) return;
      readdress("#/"); // Going back from the table must not begin another.
      void view.act(() => startGuided(), "start");
    },
  });
}

/** @param {HTMLElement} root @param {string} [asked] "people", "guided", or one of `STARTS`. */
export function show(root, asked = "", query = new URLSearchParams()) {
  if (asked === "guided") return showGuided(root);
  /** @type {[string, (state: State, view: View) => import("../dom.js").Child[]]} */
  let [title, fields] = ["New game", againstTheComputer];
  if (asked === "people") [title, fields] = ["At this screen", withPeople];
  if (Object.hasOwn(STARTS, asked)) [title, fields] = ["Start from", fromElsewhere];
  return mount(root, {
    title,
    back: "#/",
    wide: fields === againstTheComputer,
    styles: ["pages/play"],
    load: () => load(asked, query),
    draw: (state, view) =>
      form(
        () => view.act(() => start(view), "start"),
        !state.owner && nameField(view),
        fields(state, view),
      ),
    start: readCode,
  });
}
