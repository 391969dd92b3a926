/** People: everyone whom the player has played, with the record against each. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { button, buttons, columns, empty, field, list, note, row, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { box, gauge } from "../report/charts.js";
import { nightAddress, today } from "./club/days.js";
import { followFriends, loadFriends, rematchButtons } from "./parts/rematch.js";

/** @import { Friend, ListedClub, ListedRival } from "#answers" */
/** @typedef {{rivals: ListedRival[], friends: Friend[], clubs: ListedClub[], sought: string, all: boolean}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** With more than this, the rest are found by name or by a button. */
const SHOWN_AT_FIRST = 12;

/** @param {ListedRival} rival */
function rivalRow({ id, name, kind, wins, losses, record }) {
  const share = wins / (wins + losses);
  const bar =
    wins + losses > 0 && gauge(box("gain", [0, 0], [share, 1]), box("rest", [share, 0], [1, 1]));
  return row({
    lead: face(name, kind),
    title: el("bdi", {}, name),
    line: [record, bar],
    href: `#/people/${encodeURIComponent(id)}`,
    key: id,
  });
}

/** A friend by link has a way to play again under their row. @param {ListedRival} rival @param {View} view */
function personRow(rival, view) {
  const friend = view.state.friends.find(({ id }) => id === rival.id);
  if (!friend) return rivalRow(rival);
  const ways = el(
    "div",
    { class: "rematch" },
    note(friend.line),
    buttons(rematchButtons(friend, rival.name, view)),
  );
  return el("div", { "data-key": rival.id }, rivalRow(rival), ways);
}

function welcome() {
  const faces = ["novice", "club", "expert"].map((name) => face(name, "computer"));
  const line = "Everyone you play will be here, computers too, with your record against each.";
  const words = { lead: el("div", {}, faces), title: "Who will be first?", line };
  return empty(words, button("Play a game", "#/", { kind: "primary", big: true }));
}

/** @param {State} state @param {View} view */
function everyone({ rivals, sought, all }, view) {
  const wanted = sought.trim().toLowerCase();
  const found = rivals.filter(({ name }) => name.toLowerCase().includes(wanted));
  const shown = all ? found : found.slice(0, SHOWN_AT_FIRST);
  const change = (/** @type {string} */ sought) => view.set({ sought });
  return stack(
    rivals.length > SHOWN_AT_FIRST &&
      field({ label: "Find someone", type: "search", value: sought, change }),
    found.length
      ? list(shown.map((rival) => personRow(rival, view)))
      : note("You have played nobody of that name."),
    shown.length < found.length &&
      button(`Show all ${found.length}`, () => view.set({ all: true })),
  );
}

/** @param {ListedClub} club */
function tonightRow({ id, name, tonight }) {
  const href = nightAddress(id, today());
  return row({ icon: "calendar", title: `Tonight at ${name}`, line: tonight, href, key: id });
}

function more() {
  return list([
    row({ icon: "trophy", title: "Clubs", line: "Run a club night.", href: "#/clubs" }),
    row({
      icon: "flag",
      title: "Hall of shame",
      line: "See the worst skunks.",
      href: "#/report/shame",
    }),
    row({
      icon: "speech",
      title: "Remarks",
      line: "Choose what the computer may say.",
      href: "#/remarks",
    }),
  ]);
}

/** @param {HTMLElement} root */
export function show(root) {
  return mount(root, {
    title: "People",
    wide: true,
    styles: ["pages/charts", "pages/people"],
    async load() {
      const [rivals, friends, clubs] = await Promise.all([
        get("/api/rivals"),
        loadFriends(),
        get(`/api/clubs?day=${today()}`),
      ]);
      return /** @type {State} */ ({ ...rivals, ...friends, ...clubs, sought: "", all: false });
    },
    start: (view) => followFriends(view),
    draw: (state, view) => [
      state.clubs.length > 0 && list(state.clubs.map(tonightRow)),
      columns(state.rivals.length ? everyone(state, view) : welcome(), more()),
    ],
  });
}
