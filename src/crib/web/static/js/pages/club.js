/** One club: its nights, its people, its rules and its name. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { badge, button, buttons, card, field, fold, form, list, row, section } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { go, thisVisit } from "../navigation.js";
import { nightAddress, today } from "./club/days.js";
import { namesField } from "./club/names.js";
import { clubRules } from "./club/settings.js";
import { confirmed, tellOf } from "./parts/put-right.js";

/** @import { ClubPage, ClubPerson } from "#answers" */
/** @typedef {{club: ClubPage, names: string, name: string, day: string}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** @param {View} view @param {string} person @param {"member" | "guest" | "gone"} membership */
function setMembership(view, person, membership) {
  const body = { club: view.state.club.id, person, membership };
  view.save(async () => ({ club: await post("/api/club/membership", body) }));
}

/** @param {ClubPerson} person @param {View} view */
function personRow({ id, name, guest }, view) {
  async function onclick() {
    const words = `${name} is a ${guest ? "guest" : "member"}. If you take them off the list, their results stay.`;
    const choices = [
      "Close",
      `Make them a ${guest ? "member" : "guest"}`,
      "Take them off the list",
    ];
    const chosen = await ask(name, [words], choices, { danger: true });
    if (chosen === 1) setMembership(view, id, guest ? "member" : "guest");
    if (chosen === 2) setMembership(view, id, "gone");
  }
  return row({
    lead: face(name, "person"),
    title: el("bdi", {}, name),
    end: guest && badge("Guest"),
    onclick,
    key: id,
  });
}

/** @param {State} state @param {View} view */
function members({ club, names }, view) {
  async function add() {
    const answer = await post("/api/club/people", { club: club.id, names });
    toast(answer.news);
    return { club: answer, names: "" };
  }
  const others = club.others.map(({ id, name }) =>
    button(name, () => setMembership(view, id, "member"), { icon: "plus", "data-key": id }),
  );
  return section(
    "Members",
    club.people.length > 0 &&
      fold(
        `Everyone on the list (${club.people.length})`,
        list(club.people.map((each) => personRow(each, view))),
      ),
    card(
      form(
        () => view.act(add, "add"),
        namesField("New members", names, (names) => view.set({ names })),
        view.problem("add"),
        button("Add them", null, club.people.length ? {} : { kind: "primary" }),
      ),
      others.length > 0 && fold("Add people whom Crib knows", buttons(others)),
    ),
  );
}

/** @param {State} state @param {View} view */
function nights({ club, day }, view) {
  const rows = club.nights.map(({ day, date }) =>
    row({ title: date, href: nightAddress(club.id, day), key: day }),
  );
  return [
    button("Tonight", nightAddress(club.id, today()), { kind: "primary", big: true }),
    list([row({ icon: "trophy", title: "The season's table", href: `#/season/${club.id}` })]),
    fold(
      "Other nights",
      form(
        () => go(nightAddress(club.id, day)),
        field({
          label: "Another day",
          type: "date",
          required: true,
          value: day,
          change: (day) => view.set({ day }),
        }),
        button("Open that night", null),
      ),
      rows.length > 0 && list(rows),
    ),
  ];
}

/** @param {State} state @param {View} view */
function nameAndDeletion({ club, name }, view) {
  async function rename() {
    const answer = await post("/api/club/rename", { club: club.id, name });
    toast(answer.news);
    return { club: answer };
  }
  async function remove() {
    const visit = thisVisit();
    const done = await confirmed("/api/club/delete", { club: club.id });
    if (!done) return;
    visit.go("#/clubs", { replace: true });
    tellOf(done, () => go(`#/clubs/${club.id}`));
  }
  return fold(
    "Rename or delete the club",
    form(
      () => view.act(rename, "rename"),
      field({ label: "The club's name", value: name, change: (name) => view.set({ name }) }),
      view.problem("rename"),
      button("Rename the club", null),
    ),
    button("Delete the club", () => view.act(remove), { kind: "danger", icon: "bin" }),
  );
}

/** @param {HTMLElement} root @param {string} id */
export function show(root, id) {
  return mount(root, {
    title: (/** @type {State} */ { club }) => club.name,
    back: "#/clubs",
    styles: ["pages/clubs"],
    async load() {
      const club = await get(`/api/club?${new URLSearchParams({ club: id })}`);
      return { club, names: "", name: club.name, day: today() };
    },
    draw: (state, view) => [
      ...(state.club.people.length || state.club.nights.length ? nights(state, view) : []),
      members(state, view),
      button("Import results or cards from a file", `#/games/import?club=${state.club.id}`),
      clubRules(view),
      nameAndDeletion(state, view),
    ],
  });
}
