/** The strip at the top of every screen, which leads to a game that waits for this player. */

import { get } from "./api.js";
import { announce, el, update } from "./dom.js";
import { icon, iconButton } from "./kit/kit.js";
import { markIcon, standing } from "./push.js";

/** @import { WaitingGame } from "#answers" */

/** After this long a wait for a friend, notices are offered. */
const PATIENCE_MS = 20_000;
const OFFERED = `crib.notices-offered ${location.pathname}`;

/** @type {Set<number>} */
let awaiting = new Set();
/** The words for those games, which are fetched only when one is to be shown. @type {WaitingGame[]} */
let described = [];
let [asked, marked, offering] = [0, "unknown", false];
/** @type {number | undefined} */
let patience;

const gameOnScreen = () => Number(/^#\/(?:game|invite)\/(\d+)/.exec(location.hash)?.[1]);
/** @param {number} game */
const waitsElsewhere = (game) => awaiting.has(game) && game !== gameOnScreen();

/** @param {WaitingGame} first @param {number} more */
function wayToGame({ game, words }, more) {
  const others =
    more > 0 && el("small", {}, ` ${more} more ${more === 1 ? "game waits" : "games wait"}.`);
  const go = el("strong", {}, gameOnScreen() ? "Other game" : "Go there", icon("next"));
  return [el("a", { href: `#/game/${game}` }, el("span", {}, words, others), " ", go)];
}

function offer() {
  function answered() {
    offering = false;
    try {
      localStorage.setItem(OFFERED, "yes");
    } catch {}
    draw();
  }
  async function onclick() {
    answered();
    await (await import("./pages/parts/notices.js")).askAboutNotices();
  }
  return [
    el("button", { onclick }, el("span", {}, "Tell me when it is my turn"), icon("next")),
    iconButton("close", "No, thank you", answered),
  ];
}

/** @param {HTMLElement} strip */
function fill(strip) {
  const [first, ...rest] = described.filter(({ game }) => waitsElsewhere(game));
  update(strip, [first, rest.length, offering, Boolean(gameOnScreen())], () => {
    if (first) return wayToGame(first, rest.length);
    return offering ? offer() : [];
  });
}

function draw() {
  for (const strip of document.querySelectorAll("div.waiting")) {
    const before = strip.childElementCount;
    fill(/** @type {HTMLElement} */ (strip));
    if (strip.childElementCount !== before) dispatchEvent(new Event("resize")); // The table gives up the room.
  }
}

/** Make a strip, which keeps itself up to date. One is for the page, and one for whatever covers it. */
export function waitingStrip() {
  const strip = el("div", { class: "waiting" });
  fill(strip);
  return strip;
}

async function describe() {
  const turn = ++asked;
  const found = await get("/api/tables/waiting").catch(() => null);
  if (!found || turn !== asked) return;
  for (const { game, words } of found.games)
    if (waitsElsewhere(game) && !described.some((each) => each.game === game)) announce(words);
  described = found.games;
  draw();
}

/**
 * Show which games wait.
 * @param {Set<number>} games
 * @param {number} [changed] The only one that has news, if that is known.
 */
export function showWaiting(games, changed) {
  awaiting = games;
  described = described.filter(({ game }) => games.has(game));
  draw();
  if ((changed ? [changed] : [...games]).some(waitsElsewhere)) void describe();
  if (marked !== String([...games])) void markIcon(games);
  marked = String([...games]);
  if (!changed || changed === gameOnScreen()) watchPatience();
}

/** Call this when the player has gone to another screen. */
export function screenChanged() {
  offering = false;
  watchPatience();
  draw();
  if ([...awaiting].some(waitsElsewhere)) void describe();
}

function wasOffered() {
  try {
    return Boolean(localStorage.getItem(OFFERED));
  } catch {
    return true; // It could never be turned down for good.
  }
}

/** Offer notices, once, to someone who sits at a table while a friend does not move. */
function watchPatience() {
  clearTimeout(patience);
  if (!gameOnScreen() || wasOffered() || awaiting.has(gameOnScreen())) return;
  const isWaiting = () => document.querySelector(".felt[data-ask='wait']") !== null;
  patience = setTimeout(async () => {
    const found = isWaiting() && (await standing().catch(() => null));
    offering = Boolean(found && ["off", "install"].includes(found.is) && isWaiting());
    draw();
  }, PATIENCE_MS);
}
