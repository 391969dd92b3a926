/** The same cards again: a duplicate, and a code for a friend. */

import { get } from "../../api.js";
import { el } from "../../dom.js";
import { button, card, fold, note } from "../../kit/kit.js";
import { mount } from "../../kit/mount.js";
import { toast } from "../../kit/toast.js";
import { code } from "../../report/tables.js";
import { REPORT_STYLES, verbatimTexts } from "../../report.js";
import { sit } from "../../table/sit.js";

/** @param {string} challenge */
async function send(challenge) {
  if ("share" in navigator) return navigator.share({ text: challenge }).catch(() => {});
  await /** @type {Navigator} */ (navigator).clipboard.writeText(challenge);
  toast("The code is copied. Paste it into a message.");
}

/** @param {string} challenge @param {(work: () => Promise<void>) => unknown} act */
function forAFriend(challenge, act) {
  const label = "share" in navigator ? "Send the code" : "Copy the code";
  // Over a home network the page can neither share nor copy.
  const ways = isSecureContext
    ? [
        button(label, () => act(() => send(challenge)), { icon: "share" }),
        fold("See the code", code(challenge)),
      ]
    : code(challenge);
  return card(
    el("h2", {}, "Challenge a friend"),
    note(
      "With a code, a friend can play your cards in their own Crib, and try to beat your score.",
    ),
    ways,
  );
}

/** @param {HTMLElement} root @param {string} game */
export function showSharing(root, game) {
  return mount(root, {
    title: "Replay or share",
    back: `#/games/${game}`,
    styles: REPORT_STYLES,
    load: () => get(`/api/report?name=challenge&choice=${encodeURIComponent(game)}`),
    draw: (report, view) => [
      card(
        el("h2", {}, "Was it the cards?"),
        note("Change seats, and play this game again with the cards that your opponent had."),
        view.problem("replay"),
        button("Play the duplicate", () => view.act(() => sit({ duplicate: game }), "replay"), {
          kind: "primary",
          big: true,
        }),
      ),
      forAFriend(verbatimTexts(report).join(""), view.act),
      button("Play a friend’s code", "#/new/challenge", { kind: "quiet" }),
    ],
  });
}
