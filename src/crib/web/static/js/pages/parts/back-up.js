/** The button that backs up, under Your data and in the offer that New game makes. */

import { el } from "../../dom.js";
import { backUp, reasonToBackUp } from "../../safekeeping.js";
import { button, Status } from "./widgets.js";

/**
 * A sentence, and a button under it.
 * @param {() => Promise<string>} words Asked again after each backup.
 * @param {import("../../dom.js").Attributes} [more] For the button.
 */
export function backUpButton(words, more) {
  const [line, status] = [el("p"), new Status()];
  const refresh = async () => line.replaceChildren(await words().catch(() => ""));
  async function save() {
    const news = await backUp();
    await refresh();
    return news;
  }
  void refresh();
  const run = () => status.run(save, "Making the file…");
  return [line, button("Back up everything", run, more), status.node];
}

/** It stays hidden unless many games are at risk. */
export function backupOffer() {
  const offer = el("div", { class: "panel", hidden: true });
  const show = (/** @type {string} */ reason) => {
    if (!reason) return;
    offer.append(...backUpButton(reasonToBackUp));
    offer.hidden = false;
  };
  reasonToBackUp().then(show, () => {});
  return offer;
}
