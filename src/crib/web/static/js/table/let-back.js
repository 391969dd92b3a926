/** Letting a friend back into their seat, and what someone sees at a table where they have none. */

import { get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { linkView } from "../pages/parts/link.js";
import { waysBack } from "../pages/parts/way-back.js";

/** @import { TableView } from "#answers" */

const ONLY_A_PARTNER =
  "In a game for three or four, only a partner can let someone back in. Anyone else can open their private link, or ask whoever runs this host for a new one.";

/** @param {TableView} view */
export function canLetBack({ link, prompt }) {
  return Boolean(link?.others.length) && prompt.ask !== "over";
}

/** @param {TableView} view */
export async function letBack({ game, link }) {
  const everyone = link?.others ?? [];
  const others = everyone.filter((person) => person.can_let_back);
  if (!others.length) return void ask("If a friend cannot get in", [ONLY_A_PARTNER]);
  const words = [
    "If a friend cannot get to their seat, you can send them a link that moves it to the browser they have now.",
    "Their earlier games do not come with it. If they kept their private link, that is the better way.",
  ];
  if (others.length < everyone.length) words.push(ONLY_A_PARTNER);
  const choices = ["Not now", ...others.map(({ name }) => `Get a link for ${name}`)];
  const friend = others[(await ask("Let a friend back in?", words, choices)) - 1];
  if (!friend) return;
  try {
    const made = await post("/api/tables/let-back", { game, seat: friend.seat });
    const how = `It works once. Until ${friend.name} uses it, nothing changes.`;
    const view = linkView("The link", made, "Here is the way back to our game of cribbage.");
    await ask(`Send this to ${friend.name}`, [how, view], ["Done"]);
  } catch (error) {
    await ask("That did not work", [sentence(error)]);
  }
}

/** @param {number | undefined} game @param {unknown} error The host's reason. */
export async function noSeat(game, error) {
  const access = await get("/api/guest/access").catch(() => null);
  const wasTheirs = access?.lost_seats.some((lost) => lost === game);
  return el(
    "div",
    { class: "mishap" },
    el("h1", {}, wasTheirs ? "The seat is no longer yours" : "You have no seat here"),
    el("p", { role: "alert" }, sentence(error)),
    !wasTheirs && [el("h2", {}, "Were you playing this game?"), waysBack()],
    el("a", { class: "button", href: "#/" }, "Back to Play"),
  );
}
