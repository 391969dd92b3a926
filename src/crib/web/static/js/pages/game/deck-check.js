/** The browser works the decks' fingerprints out for itself, so as not to take Crib's word. */

import { get } from "../../api.js";
import { button, notice } from "../../kit/kit.js";
import { verbatimTexts } from "../../report.js";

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
  return `Each finished deal of game ${game} matches its fingerprint. If those are the ones that you noted, no card was moved.`;
}

/**
 * Browsers keep their hashing from a page that came over the home network, so that has no button.
 * @param {string} game @param {import("../../kit/mount.js").View<import("../report.js").State>} view
 */
export function deckChecker(game, view) {
  function run() {
    view.set({ news: "" });
    return view.act(async () => ({ news: await check(game) }), "decks");
  }
  const { news } = view.state;
  return [
    isSecureContext && button("Check the decks in this browser", run, { kind: "primary" }),
    news && notice(news, "good"),
    view.problem("decks"),
  ];
}
