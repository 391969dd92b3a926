/** Asking to be told when it is your turn, with Crib closed. */

import { sentence } from "../../api.js";
import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { tables } from "../../friends.js";
import { button, list, note, notice, row, stack } from "../../kit/kit.js";
import { island } from "../../kit/mount.js";
import { standing, turnOff, turnOn } from "../../push.js";

/** @import { Standing } from "../../push.js" */

const TITLE = "Tell me when it is my turn";
const WHAT =
  "This device can show you a notice when a friend is waiting for you, even with Crib closed. You get one for each turn, and it never shows your cards.";
const BLOCKED =
  "Notices from Crib are blocked on this device. Allow them in the browser’s settings for this site, or on an iPhone in Settings, under Notifications. Then come back here.";

function howToInstall() {
  const steps = [
    [
      "Copy your private link. If you have none, make one under ",
      el("a", { href: "#/data" }, "Your data"),
      ".",
    ],
    ["In Safari, tap Share, and then Add to Home Screen."],
    [
      "Open Crib from its new icon. If it asks your name, tap “I have played here before” and paste your link.",
    ],
    [`Tap Me, and then “${TITLE}”.`],
  ];
  return [
    el("p", {}, "An iPhone or iPad shows notices only from a Crib that is on its Home Screen."),
    el(
      "ol",
      { class: "steps" },
      steps.map((words) => el("li", {}, words)),
    ),
  ];
}

/** @param {Standing} found @param {(change: () => Promise<void>) => unknown} act */
function controls({ is, key = "", why }, act) {
  if (is === "install") return howToInstall();
  if (is === "blocked") return [notice(BLOCKED)];
  if (is === "impossible")
    return [notice(why), note("While Crib is open, a game that waits for you shows at the top.")];
  if (is === "off")
    return [
      el("p", {}, WHAT),
      button("Turn notices on", () => act(() => turnOn(key)), { kind: "primary" }),
    ];
  return [
    notice("Notices are on. This device will tell you when it is your turn.", "good"),
    button("Turn notices off", () => act(turnOff)),
  ];
}

/** Show how notices stand on this device, and let the player change that. */
export async function askAboutNotices() {
  const body = stack();
  let busy = false;
  /** @param {() => Promise<void>} change */
  async function act(change) {
    if (busy) return;
    busy = true;
    try {
      await change();
      body.replaceChildren(...controls(await standing(), act));
    } catch (error) {
      body.querySelector(".bad")?.remove();
      body.append(notice(sentence(error), "bad"));
    }
    busy = false;
    body.querySelector("button")?.focus();
  }
  await act(async () => {});
  await ask(TITLE, [body]);
}

/** @param {() => Promise<boolean>} isWanted @returns A list of one row, which appears if it is wanted. */
function rowIf(isWanted) {
  const line = "Get a notice, even with Crib closed.";
  const node = list([row({ icon: "phone", title: TITLE, line, onclick: askAboutNotices })]);
  node.hidden = true;
  isWanted().then(
    (wanted) => (node.hidden = !wanted),
    () => {},
  );
  return island(node);
}

/** The way to the controls, for any guest of a host. Make it once for a page. */
export const noticesRow = () => rowIf(async () => (await tables()).guest);

/** The same, only for a guest who could have notices and has not. */
export const noticesOffer = () =>
  rowIf(async () => ["off", "install"].includes((await standing()).is));
