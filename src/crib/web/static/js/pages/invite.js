/** A table that is waiting for its people: the link to send, or a rematch to answer. */

import { get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { onChange } from "../friends.js";
import { button, card, list, note, notice, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { go, thisVisit } from "../navigation.js";
import { linkView } from "./parts/link.js";
import { noticesOffer } from "./parts/notices.js";

/** @import { ByLink, Invitation } from "#answers" */
/** With no `table`, it has begun or else is `gone`. @typedef {{table: ByLink | null, aim: string, gone: string}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** The host keeps only hashes, so after a reload the same table gets one more. @type {Map<number, Invitation>} */
const invitations = new Map();

/** @param {Invitation} made */
export function remember(made) {
  invitations.set(made.game, made);
}

/** @param {ByLink} table */
const hasRoom = ({ others }) => others.some(({ holding }) => holding === "vacant");

/** Say why a table is no more, such as that a friend said no to it. @param {number} game */
async function whyGone(game) {
  const play = await get("/api/play").catch(() => null);
  return play?.news.find((each) => each.game === game)?.words ?? "That table has been given up.";
}

/** Look at the table, and go to it if the game has begun. @param {number} game @param {AbortSignal} left @returns {Promise<State>} */
async function look(game, left) {
  const nothing = { table: null, aim: "", gone: "" };
  try {
    const view = await get(`/api/table?game=${game}`);
    if (left.aborted || "welcome" in view) return nothing;
    if (!view.link || view.link.begun) {
      if (location.hash === `#/invite/${game}`) go(`#/game/${game}`, { replace: true });
      return nothing;
    }
    if (hasRoom(view.link) && !invitations.has(game))
      remember(await post("/api/tables/invite", { game }));
    return { ...nothing, table: view.link, aim: view.about.aim };
  } catch (error) {
    const gone = Object(error).status === 404 ? await whyGone(game) : sentence(error);
    return { ...nothing, gone };
  }
}

/** @param {State} state */
function title({ table }) {
  if (!table) return "A table by link";
  if (table.offered) return "A rematch?";
  return hasRoom(table) ? "Invite your friend" : "Rematch offered";
}

/** @param {ByLink} table @param {string} aim */
function people({ others, timing }, aim) {
  const rows = others.map(({ seat, name, holding }) => {
    if (holding === "vacant")
      return row({
        icon: "clock",
        title: "An empty seat",
        line: "Waiting for a friend",
        key: seat,
      });
    const line = holding === "offered" ? "Has not answered yet" : "Is ready";
    return row({ lead: face(name, "person"), title: el("bdi", {}, name), line, key: seat });
  });
  return el("div", { class: "stack", role: "status" }, list(rows), note(`${aim}. ${timing}`));
}

/** @param {Invitation} made */
function invitation(made) {
  return card(
    linkView("The link", made, "A game of cribbage?"),
    note(`It works for ${made.days} days. The game will wait for you on Play.`),
  );
}

/** @param {number} game @param {View} view */
function withdraw(game, view) {
  return view.act(async () => {
    const visit = thisVisit();
    await post("/api/tables/withdraw", { game });
    visit.go("#/", { replace: true });
  });
}

/** @param {number} game @param {View} view */
async function askToLeave(game, view) {
  const answer = await ask("Leave this table?", ["No card has been dealt."], ["Stay", "Leave"]);
  if (answer === 1) await withdraw(game, view);
}

/** Leave a table that is no more. Its news has been read here, so Play does not repeat it. @param {number} game */
async function goToPlay(game) {
  const visit = thisVisit();
  await post("/api/tables/news-read", { table: game }).catch(() => {});
  visit.go("#/", { replace: true });
}

/** @param {number} game @param {State} state @param {View} view @param {HTMLElement} notices */
function draw(game, { table, aim, gone }, view, notices) {
  if (gone)
    return [notice(gone, "bad"), button("Go to Play", () => goToPlay(game), { kind: "primary" })];
  if (!table) return [];
  const made = hasRoom(table) && invitations.get(game);
  async function accept() {
    await post("/api/tables/again", { game });
    return look(game, view.signal);
  }
  return [
    made && !table.offered && invitation(made),
    people(table, aim),
    !table.offered && notices,
    table.offered && button("Accept", () => view.act(accept), { kind: "primary", big: true }),
    table.offered
      ? button("No, thank you", () => withdraw(game, view), { kind: "quiet" })
      : button("Leave this table", () => askToLeave(game, view), { kind: "quiet" }),
  ];
}

/** @param {HTMLElement} root @param {string} [numbered] */
export function show(root, numbered) {
  const game = Number(numbered);
  const notices = noticesOffer();
  return mount(root, {
    title,
    back: "#/",
    styles: ["pages/play"],
    load: (signal) => look(game, signal),
    draw: (state, view) => draw(game, state, view, notices),
    start(view) {
      onChange((change) => (change?.game ?? game) === game && view.reload(), view.signal);
      void view.reload(); // A friend may have sat down while the page was loading.
    },
  });
}
