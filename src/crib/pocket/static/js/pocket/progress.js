/** How far Crib has got with starting. It covers the page only once something is waiting for it. */

import { device } from "../device.js";
import { el } from "../dom.js";
import { button } from "../kit/kit.js";

/** @type {Record<string, string>} */
const FAILURES = {
  old: "This browser is too old to run Crib by itself. Update it, or the phone’s system, and try again.",
  broken: "Crib has stopped, or did not arrive whole. Check your connection, and try again.",
};

export class Progress {
  #bar = el("progress", { max: 100, value: 0, "aria-label": "Getting Crib ready" });
  #brief = el("span", { class: "loading-words" }, "Starting…");
  #words = el("p", {}, "Crib is starting…");
  #box = el("div", { class: "starting", role: "status", hidden: true }, this.#words);

  constructor() {
    document.querySelector("main")?.append(this.#brief, this.#bar, this.#box);
  }

  /** @param {number} percent */
  fetched(percent) {
    this.#bar.value = percent;
    this.#brief.textContent = `Loading ${percent}%`;
    this.#words.textContent = `Crib is arriving: ${percent}%. This happens only once.`;
  }

  cutOff() {
    this.#brief.textContent = "No connection";
    this.#words.textContent = "The connection has dropped. Crib will carry on when it is back.";
  }

  starting() {
    this.#bar.value = 100;
    this.#brief.textContent = "Starting…";
    this.#words.textContent = "Crib is starting…";
  }

  heldUp() {
    this.#box.hidden = false;
  }

  done() {
    for (const node of [this.#bar, this.#brief, this.#box]) node.remove();
  }

  /** @param {string} why */
  failed(why) {
    this.done();
    const again = button("Try again", () => location.reload(), { kind: "primary" });
    const parts = [el("p", {}, FAILURES[why], device.stores && " Any games are safe."), again];
    document
      .querySelector("main")
      ?.append(el("div", { class: "starting failed", role: "alert" }, parts));
  }
}
