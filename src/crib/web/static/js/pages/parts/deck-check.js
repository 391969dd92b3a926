/** The browser works the decks' fingerprints out for itself, so as not to take Crib's word. */

import { get } from "../../api.js";
import { el } from "../../dom.js";
import { verbatimTexts } from "../../report.js";
import { button, Status } from "./widgets.js";

/** @param {string} game */
async function check(game) {
  const report = (/** @type {string} */ choice) =>
    get(`/api/report?${new URLSearchParams({ name: "fair", game, choice })}`);
  let opened = 0;
  for (const deal of Object.keys((await report("")).choices).filter(Boolean)) {
    // These are what the player is shown: the fingerprint and, once the deal is over, its line.
    const [fingerprint, ...line] = verbatimTexts(await report(deal));
    if (!line.length) continue;
    opened += 1;
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(line.join("")));
    const found = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
    if (found.join("") !== fingerprint)
      throw new Error(`Deal ${deal} does not match. Its fingerprint is ${found.join("")}.`);
  }
  if (!opened) return "No deal is finished yet, so there is no deck to check.";
  return `Each finished deal of ${game ? `game ${game}` : "this game"} matches its fingerprint. If those are the ones that you noted, no card was moved.`;
}

/** Browsers keep their hashing from a page that came over the home network. @param {string} game */
export function deckChecker(game) {
  const status = new Status();
  const checker = button("Check the decks in this browser", () => status.run(() => check(game)));
  return isSecureContext && el("div", {}, checker, status.node);
}
