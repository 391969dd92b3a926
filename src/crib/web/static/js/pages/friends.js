/** Setting a table for a friend by link. The games that come of it are on Play. */

import { get, post } from "../api.js";
import { tables } from "../friends.js";
import { button, choice, field, fold, form, list, note, notice, row, section } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { go } from "../navigation.js";
import * as person from "../person.js";
import { remember } from "./invite.js";
import { allowed, refusals, termField, usualTerms } from "./parts/terms.js";
import { offerPrivateLink } from "./parts/way-back.js";
import { named, nameField } from "./parts/welcome.js";

/** @import { TablesByLink } from "#answers" */
/** @typedef {import("./parts/terms.js").Choosing & {found: TablesByLink, name: string, who: string, timing: string}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** By the size of the table: who may sit, and the request for it. @type {Record<number, Record<string, {people: number, together?: boolean}>>} */
const COMPANIES = {
  2: { "You and a friend": { people: 2 } },
  3: {
    "You and two friends": { people: 3 },
    "You, a friend and the computer": { people: 2 },
  },
  4: {
    "You and three friends": { people: 4 },
    "You and a friend, against the computer": { people: 2, together: true },
    "You against a friend, with computer partners": { people: 2 },
    "You, two friends and the computer": { people: 3 },
  },
};

const TIMINGS = [
  { value: "slow", label: "Take your time", line: "A move can take up to a week." },
  { value: "live", label: "Live", line: "You play now. A move can take up to five minutes." },
];

/** @param {string} why */
function withoutAHost(why) {
  const here = { title: "Play at this screen", line: "Take turns with one phone or computer" };
  const code = { title: "Swap codes", line: "Play the cards of a friend’s game" };
  const rows = [
    row({ icon: "people", ...here, href: "#/new/people" }),
    row({ icon: "flag", ...code, href: "#/new/challenge" }),
  ];
  return [notice(why), section("What you can do here", list(rows))];
}

/** @param {State} state @param {View} view */
function newTable(state, view) {
  const size = state.offer.seats[state.terms.table] ?? 2;
  const companies = Object.keys(COMPANIES[size]);
  const who = companies.includes(state.who) ? state.who : companies[0];
  const company = COMPANIES[size][who];
  const hasComputer = company.people < size;

  async function invite() {
    const { opponent, ...terms } = allowed(view.state);
    const body = {
      ...named(view.state.name),
      ...terms,
      ...company,
      live: view.state.timing === "live",
    };
    const made = await post("/api/tables", hasComputer ? { ...body, opponent } : body);
    person.become(made.person);
    remember(made);
    await offerPrivateLink("The link for your friend comes next.");
    if (!view.signal.aborted) go(`#/invite/${made.game}`, { replace: true });
  }

  const options = companies.map((each) => ({ value: each, label: each }));
  return form(
    () => view.act(invite, "invite"),
    note("Your friend needs only a browser."),
    nameField(view),
    termField(view, "table"),
    size > 2 &&
      field({ label: "Who plays", value: who, options, change: (who) => view.set({ who }) }),
    hasComputer && termField(view, "opponent"),
    choice({
      label: "When you play",
      options: TIMINGS,
      value: state.timing,
      change: (timing) => view.set({ timing }),
    }),
    refusals(state),
    view.problem("invite"),
    button("Get a link to send", null, { kind: "primary", big: true, icon: "link" }),
    fold("Counting and matches", termField(view, "counting"), termField(view, "match")),
  );
}

/** @param {HTMLElement} root @param {string} [_] @param {URLSearchParams} [query] */
export function show(root, _, query) {
  return mount(root, {
    title: "Play a friend",
    back: "#/",
    async load() {
      const [found, offer] = await Promise.all([tables(), get("/api/table/choices")]);
      const name = offer.player ?? query?.get("name") ?? "";
      return { found, offer, terms: usualTerms(offer, query), name, who: "", timing: "slow" };
    },
    draw: (state, view) =>
      state.found.needs_host ? withoutAHost(state.found.needs_host) : newTable(state, view),
  });
}
