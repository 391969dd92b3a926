/** What differs where Crib runs in the browser itself. `pocket` replaces these before the page starts. */

import { el } from "./dom.js";

export const device = {
  /**
   * Relative, since a proxy may have Crib under any path.
   * @param {string} path @param {RequestInit} request
   */
  carry: (path, request) => fetch(`.${path}`, request),
  hasTerminal: true,
  /** Whether anything outlasts the page. Ask before saying that a game is saved. */
  stores: true,
  /** Whether the data is sure to stay until the player removes it. */
  keepsData: async () => true,
  /** Where the player's data is kept. @returns {Promise<HTMLElement>} */
  whereItIs: async () =>
    el("p", { class: "muted" }, "It is all on the computer that runs Crib, in its data folder."),
};
