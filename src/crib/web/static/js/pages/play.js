/** Play, the home screen: the games that wait, a new one in one tap, and other ways to play. */

import { get, post } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { onChange } from "../friends.js";
import { button, columns, fold, list, notice, page, row, section, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { isOnHomeScreen } from "../push.js";
import { sit } from "../table/sit.js";
import { backupOffer } from "./parts/back-up.js";
import { gameRow } from "./parts/game-row.js";
import { pasteLink } from "./parts/paste-link.js";
import { welcome } from "./parts/welcome.js";

/** @import { GameNews, UnfinishedRow, PlayPage } from "#answers" */
/** @typedef {{play: PlayPage, name: string, backup: Node | null}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** How many games fit above the new-game button. The rest are folded away. */
function gamesInSight() {
  if (matchMedia("(min-height: 46em)").matches) return 4;
  return matchMedia("(min-height: 30em)").matches ? 2 : 1;
}

/** @param {UnfinishedRow} match @param {View} view */
async function leaveMatch({ game, title }, view) {
  const cost = "It will have no winner. Its finished games stay in your career.";
  const answers = ["Keep it", "Leave the match"];
  if ((await ask(`Leave the match with ${title}?`, [cost], answers, { danger: true })) !== 1)
    return;
  await view.act(async () => {
    toast((await post("/api/table/leave-match", { game })).notice);
    return { play: await get("/api/play") };
  });
}

/** @param {PlayPage} play @param {View} view */
function unfinished({ games, kept }, view) {
  const rows = games.map((game) => {
    if (!game.between_games) return gameRow(game, { href: `#/game/${game.game}` });
    const onclick = () => view.act(() => sit({ next_of: game.game }));
    const leave = button("Leave this match", () => leaveMatch(game, view), { kind: "quiet" });
    const named = { class: "between-games", "data-key": game.game };
    return el("div", named, gameRow(game, { onclick }), leave);
  });
  rows.unshift(...kept.map(({ id, row }) => gameRow(row, { href: `#/score/${id}`, key: id })));
  const more = rows.splice(gamesInSight());
  const others = more.length === 1 ? "1 more game" : `${more.length} more games`;
  return [list(rows), more.length > 0 && fold(others, list(more))];
}

/** What became of a game by link. It stays until it has been read. @param {GameNews} news @param {View} view */
function gameNews({ game, words }, view) {
  const read = () =>
    view.act(async () => {
      await post("/api/tables/news-read", { table: game });
      return { play: await get("/api/play") };
    });
  return el(
    "div",
    { "data-key": `news-${game}` },
    notice(stack(el("p", {}, words), button("OK", read))),
  );
}

/** @param {PlayPage} play @param {View} view */
function newGame({ opponent, usual }, view) {
  const words = el("span", {}, el("strong", {}, "New game"), " ", el("span", {}, usual));
  const label = el("span", { class: "usual-game" }, face(opponent, "computer"), words);
  const start = () => view.act(() => sit({ afresh: true }));
  return button(label, start, { kind: "primary", big: true, "data-key": "new" });
}

/** @param {State} state */
function otherWays({ play, name }) {
  const named = name.trim() ? `?${new URLSearchParams({ name })}` : "";
  const byLink = play.hosted ? "Play from anywhere" : "Needs setting up first";
  /** @type {[import("../kit/icons.js").IconName, string, string, string][]} */
  const ways = [
    ["play", "Choose a game", "Other opponents and rules", "#/new"],
    ["link", "A friend by link", byLink, "#/friends"],
    ["people", "People at this screen", "Two to four, taking turns", "#/new/people"],
    ["flag", "Play a friend’s cards", "Or start from any score", "#/new/challenge"],
    ["phone", "Keep score for a real game", "This screen is your board", "#/score"],
    ["pencil", "With real cards", "Add a game to your career", "#/add"],
  ];
  const rows = ways.map(([icon, title, line, href]) =>
    row({ icon, title, line, href: href + named }),
  );
  return section(
    "Other ways to play",
    list(rows),
    play.hosted && play.player && isOnHomeScreen() && pasteLink(true),
  );
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { player, games, kept } = state.play;
  const hasGames = games.length + kept.length > 0;
  if (!player) {
    const body = columns(
      stack(welcome(view), state.play.hosted && pasteLink(false)),
      otherWays(state),
    );
    return page({ title: "Welcome to Crib", wide: true }, body);
  }
  const who = el(
    "a",
    { class: "who-plays", href: "#/players" },
    face(player, "person"),
    el("bdi", {}, player),
    el("span", { class: "unseen" }, " is playing. Change player"),
  );
  const own = stack(
    ...state.play.news.map((news) => gameNews(news, view)),
    hasGames && section("Your games", unfinished(state.play, view)),
    hasGames ? newGame(state.play, view) : section("Shall we play?", newGame(state.play, view)),
    state.backup,
  );
  return page({ title: "Play", wide: true, aside: who }, columns(own, otherWays(state)));
}

/** Keep the page true as friends move, and when the player comes back to its tab. @param {View} view */
function keepUp(view) {
  async function refresh() {
    const play = await get("/api/play").catch(() => null);
    if (play) view.set({ play });
  }
  const { signal } = view;
  onChange(refresh, signal);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
}

/** @param {HTMLElement} root */
export function show(root) {
  return mount(root, {
    title: "Play",
    bare: true,
    styles: ["pages/play"],
    async load() {
      const play = await get("/api/play");
      return { play, name: "", backup: play.player ? backupOffer() : null };
    },
    draw,
    start: keepUp,
  });
}
