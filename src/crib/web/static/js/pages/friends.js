/** Games with friends, and the form that sets a table for one. */

import { get, post } from "../api.js";
import { el } from "../dom.js";
import { onChange, tables } from "../friends.js";
import * as person from "../person.js";
import { remember } from "./invite.js";
import { tablesView } from "./parts/link.js";
import { pair, term } from "./parts/terms.js";
import { field, fold, form, link, note, Status } from "./parts/widgets.js";

/** @import { GameChoices } from "#answers" */

/** By the size of the table: who may sit, and the request for it. @type {Record<number, [string, object][]>} */
const COMPANIES = {
  2: [["You and a friend", { people: 2 }]],
  3: [
    ["You and two friends", { people: 3 }],
    ["You, a friend and the computer", { people: 2 }],
  ],
  4: [
    ["You and three friends", { people: 4 }],
    ["You and a friend, against the computer", { people: 2, together: true }],
    ["You against a friend, with computer partners", { people: 2 }],
    ["You, two friends and the computer", { people: 3 }],
  ],
};

/** @param {GameChoices} offer @param {string} [typed] A name. */
function newTable(offer, typed) {
  const name = el("input", {
    value: typed ?? offer.player,
    autocomplete: "nickname",
    required: true,
  });
  const terms = {
    table: term(offer, "table", "The game"),
    opponent: term(offer, "opponent", "The computer"),
    counting: term(offer, "counting"),
    match: term(offer, "match"),
  };
  const [who, status] = [el("select"), new Status()];
  const company = field("Who plays", who);
  let size = 0;

  function draw() {
    const table = terms.table.list.value;
    for (const each of Object.values(terms)) each.draw(table);
    if (size !== offer.seats[table]) {
      size = offer.seats[table] ?? 2;
      who.replaceChildren(...(COMPANIES[size] ?? []).map(([words]) => el("option", {}, words)));
    }
    company.hidden = size === 2;
    terms.opponent.node.hidden = who.selectedIndex === 0;
  }

  async function set() {
    const shown = Object.entries(terms).filter(([, { node }]) => !node.hidden);
    const chosen = Object.fromEntries(shown.map(([each, { list }]) => [each, list.value]));
    const seats = COMPANIES[size]?.[who.selectedIndex]?.[1];
    const made = await post("/api/tables", { name: name.value, ...chosen, ...seats });
    person.become(made.person);
    remember(made);
    location.hash = `#/invite/${made.game}`;
  }

  const fields = form(
    () => status.run(set),
    field("Your name", name),
    terms.table.node,
    company,
    terms.opponent.node,
    fold("Counting and matches", pair(terms.counting, terms.match)),
    el(
      "div",
      { class: "go" },
      status.node,
      el("button", { class: "primary" }, "Get a link to send"),
    ),
  );
  fields.addEventListener("input", draw);
  draw();
  return fields;
}

/** @param {HTMLElement} root @param {string} [name] As typed on the welcome. */
export async function show(root, name) {
  const [found, offer] = await Promise.all([tables(), get("/api/table/choices")]);
  root.append(el("h1", {}, "Play a friend"));
  if (found.needs_host) {
    const here = link("Play at this screen", "#/new?people");
    return void root.append(el("p", {}, found.needs_host), el("p", {}, here));
  }
  const list = el("div", {}, tablesView(found.tables));
  const leaving = new AbortController();
  let drawn = JSON.stringify(found.tables);
  onChange(async () => {
    const now = (await tables()).tables;
    if (drawn !== JSON.stringify(now)) list.replaceChildren(...tablesView(now));
    drawn = JSON.stringify(now);
  }, leaving.signal);
  root.append(
    list,
    note("Your friend needs only a browser. Take ten minutes or a week."),
    newTable(offer, name),
  );
  return () => leaving.abort();
}
