/** Getting back to a seat and a career: the private link, and what to do without one. */

import { get, post, sentence } from "../../api.js";
import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { note, stack } from "../../kit/kit.js";
import { toast } from "../../kit/toast.js";
import { linkView } from "./link.js";

const OFFERED = `crib.link-offered ${location.pathname}`;

/** @param {{link: string, qr: string}} made */
export function privateLinkView(made) {
  return linkView("Your private link", made, "My private link to Crib", "Send it to myself");
}

/** Note that the link is being offered. @returns Whether it has been already today. */
function offeredToday() {
  const today = new Date().toDateString();
  try {
    const last = localStorage.getItem(OFFERED);
    localStorage.setItem(OFFERED, today);
    return last === today;
  } catch {
    return false;
  }
}

/** Offer a private link to a guest who has none, at most once a day. @param {string} next A sentence on what follows. */
export async function offerPrivateLink(next) {
  try {
    if (!(await get("/api/guest/access")).needs_link || offeredToday()) return;
    const why = [
      "Crib knows you only in this browser. Your private link brings you back to your games in any other browser, or on a new phone.",
      `You can also get it later, under Me. ${next}`,
    ];
    if ((await ask("Keep a way back to your games?", why, ["Get my link", "Not now"])) !== 0)
      return;
    const warning =
      "Send this link to yourself, or keep it in your notes. Do not give it to a friend, since whoever has it can play as you.";
    const view = privateLinkView(await post("/api/guest/link"));
    await ask("This link is for you alone", [warning, view], ["Done"]);
  } catch (error) {
    toast(sentence(error), { failed: true });
  }
}

/** What someone can do whose seat is in another browser. @param {{begun?: boolean}} [table] */
export function waysBack({ begun = true } = {}) {
  const friend = begun ? "Or ask your friend" : "Or, once the game has begun, ask your friend";
  const ways = [
    "Go back to where you first opened Crib. That may be inside your messaging app, so tap the link there.",
    "Or open your private link here, if you kept it. All your games come with you.",
    `${friend} to tap Menu at the table, and then “Let a friend back in”. They will get a new link to send you. In a game for three or four, only your partner can do this.`,
  ];
  return stack(
    ways.map((way) => el("p", {}, way)),
    note("Whoever runs this host can also make you a new private link."),
  );
}
