/** Past games: the player's own, and the ways to bring games in and take them out. */

import { file, get } from "../api.js";
import { download } from "../download.js";
import { button, columns, empty, list, row, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { gameList } from "./parts/game-list.js";
import { redraw, whose } from "./parts/who.js";

/** @typedef {import("#answers").PageOfGames & {owner: HTMLElement}} State */

/** @returns {Promise<State>} */
async function load() {
  const owner = await whose((name) => `These are ${name}’s games.`, redraw);
  return { ...(await get("/api/games?mine=true")), owner };
}

function noGames() {
  const line = "Every game that you play is kept here, so that you can go over it.";
  const play = button("Play a game", "#/", { kind: "primary", big: true });
  return empty({ icon: "list", title: "No games yet", line }, play);
}

/** @param {State} state @param {import("../kit/mount.js").View<State>} view */
function draw({ games, owner }, view) {
  const saving = (/** @type {string} */ path) => () =>
    view.act(async () => toast(download(await file(path))));
  const any = games.length > 0;
  const tools = list([
    row({
      icon: "plus",
      title: "Add a game",
      line: "Write down a game from a real table.",
      href: "#/add",
    }),
    row({
      icon: "share",
      title: "Import games",
      line: "Bring in a file, or a sheet of results.",
      href: "#/games/import",
    }),
    any &&
      row({
        icon: "save",
        title: "Export them all",
        line: "Save every move in one file.",
        onclick: saving("/api/export?mine=true"),
      }),
    any &&
      row({
        icon: "chart",
        title: "List as a spreadsheet",
        line: "Save one line for each game.",
        onclick: saving("/api/games.csv?mine=true"),
      }),
  ]);
  return [owner, columns(stack(any ? gameList(view) : noGames()), tools)];
}

/** @param {HTMLElement} root */
export function show(root) {
  return mount(root, {
    title: "Past games",
    back: "#/me",
    wide: true,
    styles: ["pages/game"],
    load,
    draw,
  });
}
