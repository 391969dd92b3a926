/** The offer to back up that Play makes when many games are at risk. */

import { el } from "../../dom.js";
import { button, card, notice } from "../../kit/kit.js";
import { island, mount } from "../../kit/mount.js";
import { backUp, reasonToBackUp } from "../../safekeeping.js";

/** @typedef {{reason: string, news: string}} State */

/** @param {State} state @param {import("../../kit/mount.js").View<State>} view */
function draw({ reason, news }, view) {
  const save = async () => ({ news: await backUp(), reason: await reasonToBackUp() });
  return card(
    reason && el("p", {}, reason),
    button("Back up everything", () => view.act(save, "backup"), { icon: "save" }),
    view.problem("backup") || (news && notice(news)),
  );
}

/** It looks after itself, and stays hidden unless there is a reason. */
export function backupOffer() {
  const offer = island(el("div", { hidden: true }));
  async function show(/** @type {string} */ reason) {
    if (!reason) return;
    await mount(offer, { title: "Back up", bare: true, load: () => ({ reason, news: "" }), draw });
    offer.hidden = false;
  }
  reasonToBackUp().then(show, () => {});
  return offer;
}
