/** Saying what was just changed, with a button that undoes it. */

import { el } from "../../dom.js";
import { confirmed, UNCHANGED } from "./put-right.js";
import { button, Status } from "./widgets.js";

export class News {
  #status = new Status();
  #offer = el("p", { hidden: true });
  #refresh;
  node = el("div", {}, this.#status.node, this.#offer);

  /** @param {() => Promise<unknown>} refresh Draws the page again after a change. */
  constructor(refresh) {
    this.#refresh = refresh;
  }

  /** Show what the server did. @param {{lines: string[], change?: number | null}} done */
  async tell({ lines, change }) {
    await this.#refresh();
    this.#status.say(lines.join(" "));
    this.#offer.hidden = !change;
    const undo = () => this.#status.run(() => this.#undo(Number(change)), "Undoing it…");
    this.#offer.replaceChildren(button("Undo", undo));
    this.node.scrollIntoView({ block: "nearest" });
  }

  /**
   * Make a change that asks first, and tell of it.
   * @param {import("./put-right.js").AsksFirst} path @param {object} body
   * @returns {Promise<string>} Words for the place where it was asked, if it was not made.
   */
  async putRight(path, body) {
    const done = await confirmed(path, body);
    if (!done) return UNCHANGED;
    await this.tell(done);
    return "";
  }

  /** @param {number} change */
  async #undo(change) {
    const done = await confirmed("/api/changes/undo", { change });
    if (!done) return UNCHANGED;
    this.#offer.hidden = true;
    await this.#refresh();
    return done.lines.join(" ");
  }
}
