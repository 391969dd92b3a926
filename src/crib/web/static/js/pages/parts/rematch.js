/** Playing a friend by link again, from People or from a rivalry's page. */

import { get, post } from "../../api.js";
import { onChange } from "../../friends.js";
import { button } from "../../kit/kit.js";
import { thisVisit } from "../../navigation.js";

/** @import { Friend } from "#answers" */
/** @typedef {Pick<import("../../kit/mount.js").View<{friends: Friend[]}>, "act" | "set" | "signal">} View */

export async function loadFriends() {
  return { friends: (await get("/api/friends")).friends };
}

/** Keep the buttons true as friends offer and answer. @param {View} view */
export function followFriends(view) {
  onChange(() => loadFriends().then(view.set, () => {}), view.signal);
}

/**
 * The buttons for one friend. Each says the name to a screen reader, as a list has many.
 * @param {Friend} friend @param {string} name @param {View} view @param {boolean} [big]
 */
export function rematchButtons({ id, standing, button: label, game }, name, view, big = false) {
  async function play() {
    const visit = thisVisit();
    const table = await post("/api/friends/rematch", { friend: id });
    visit.go(`#/invite/${table.game}`); // That page leads on to a game that has begun.
  }
  async function decline() {
    await post("/api/tables/withdraw", { game });
    return loadFriends();
  }
  /** @param {string} words @param {() => Promise<{friends: Friend[]} | void>} work @param {boolean} [main] */
  const choice = (words, work, main) =>
    button(words, () => view.act(work), {
      kind: main ? "primary" : undefined,
      big: big && main,
      "aria-label": `${words}: ${name}`,
      "data-key": words,
    });
  const asking = standing === "asking";
  const yes = label && choice(label, play, big || asking);
  const no = asking && choice("No, thank you", decline);
  // An offer may come as a finger falls on Rematch, so Accept takes that button's place.
  return big ? [yes, no] : [no, yes];
}
