/** What the parts of a night's page share: its state, where the director is, and making a change. */

import { post } from "../../api.js";
import { el } from "../../dom.js";
import { iconButton } from "../../kit/kit.js";
import { toast } from "../../kit/toast.js";
import { go, goBack, readdress } from "../../navigation.js";
import { nightAddress } from "./days.js";

/** @import { NightGame, NightPage } from "#answers" */
/**
 * Where the director is. It is in the address, and is remembered for when Crib is opened afresh.
 * @typedef {object} NightPlace
 * @property {string} part
 * @property {string} game The number of the game that is shown, or "" for the one in play.
 * @property {string} card The id of the person whose card is shown.
 * @property {string} by Whether results are entered by "game" or by "card".
 * @property {string} figure Whether a table's result is typed as its "spread" or its losing "score".
 */
/**
 * @typedef {object} State
 * @property {NightPage} night
 * @property {NightPlace} place
 * @property {import("./entries.js").Entries} entries
 * @property {string} names Newcomers, as they are being typed.
 * @property {boolean} guests Whether they are guests.
 * @property {import("./standings.js").Drawn | null} standings
 * @property {boolean} awake Whether the screen can be kept awake.
 */
/** @typedef {import("../../kit/mount.js").View<State>} View */

const KEY = "crib.night";
/** The parts that open as pages of their own, so that Back returns from them to the tables. */
const OVER_TABLES = ["room", "cards"];

/** @param {NightPage} night @param {NightPlace} place */
const addressOf = ({ club, day }, place) =>
  `${nightAddress(club, day)}?${new URLSearchParams(place)}`;

/** @param {NightPage} night @param {URLSearchParams} query @returns {NightPlace} */
export function lastPlace(night, query) {
  let asked = query;
  try {
    const [address, kept] = (localStorage.getItem(KEY) ?? "").split("?");
    if (!query.has("part") && address === nightAddress(night.club, night.day))
      asked = new URLSearchParams(kept);
  } catch {
    // The browser keeps nothing, so only the address says.
  }
  let part = night.games.length ? "tables" : "people";
  if (night.games.length && night.games.every(({ tables }) => tables.every(({ winner }) => winner)))
    part = "standings";
  return { part, game: "", card: "", by: "card", figure: "spread", ...Object.fromEntries(asked) };
}

/** @param {View} view @param {Partial<NightPlace>} changes */
export function moveTo(view, changes) {
  const { night, place: before } = view.state;
  const place = { ...before, ...changes };
  const address = addressOf(night, place);
  view.state.entries.finishAll(view);
  readdress(address);
  try {
    if (!OVER_TABLES.includes(place.part)) localStorage.setItem(KEY, address);
  } catch {
    // As above.
  }
  view.set({ place });
  if (place.part !== before.part) scrollTo(0, 0);
}

/** @param {View} view @param {"room" | "cards"} part */
export function openOverTables(view, part) {
  moveTo(view, {}); // Back must find the tables in the address.
  go(addressOf(view.state.night, { ...view.state.place, part }));
}

/** @param {View} view */
export function backToTables({ state: { night, place } }) {
  goBack(addressOf(night, { ...place, part: "tables" }));
}

/** @typedef {`/api/night/${"here" | "newcomers" | "seat" | "playing" | "pair" | "line" | "result" | "choose" | "clear"}`} NightRoute */

/** Post a change to the night, and tell any news of it. @param {View} view @param {NightRoute} path @param {object} body */
export async function changeNight(view, path, body) {
  const { club, day } = view.state.night;
  const night = await post(path, { club, day, ...body });
  if (night.news) toast(night.news);
  return { night };
}

/** The game that is shown. The night must be seated. @param {State} state */
export function shownGame({ night, place }) {
  const number = Number(place.game) || night.playing;
  return /** @type {NightGame} */ (
    night.games.find((game) => game.number === number) ?? night.games[0]
  );
}

/** The shown game's title, between arrows to the games beside it. @param {View} view */
export function gameStepper(view) {
  const [{ games }, game] = [view.state.night, shownGame(view.state)];
  /** @param {"back" | "next"} icon @param {string} label @param {number} step */
  function arrow(icon, label, step) {
    const to = games[games.indexOf(game) + step];
    return iconButton(icon, label, () => moveTo(view, { game: String(to?.number) }), {
      disabled: !to,
      "data-key": icon,
    });
  }
  const title = el("h2", { "aria-live": "polite" }, game.title);
  return el(
    "div",
    { class: "night-stepper" },
    arrow("back", "The game before", -1),
    title,
    arrow("next", "The game after", 1),
  );
}
