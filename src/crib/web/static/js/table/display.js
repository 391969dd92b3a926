/** The parts of the table, in their order. */

import { el } from "../dom.js";
import { Actions } from "./actions.js";
import { Bar } from "./bar.js";
import { Board } from "./board.js";
import { Felt } from "./felt.js";
import { SideLog } from "./log.js";
import { Talk } from "./talk.js";

/** @import { Scene } from "./scene.js" */

export class Display {
  bar = new Bar();
  board = new Board();
  felt = new Felt();
  talk = new Talk();
  actions = new Actions();
  log = new SideLog();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.replaceChildren(
      el("h1", { class: "unseen" }, "The table"),
      this.bar.node,
      this.board.node,
      this.felt.node,
      this.talk.node,
      ...this.actions.nodes,
      this.log.node,
    );
  }

  /** @param {Scene} scene */
  draw(scene) {
    const [{ root }, { draft, view }] = [this, scene];
    const focused = root.contains(document.activeElement);
    // The room that each part has depends on the game alone, so that the cards stay put.
    root.classList.toggle("claims", view.rules.claims);
    root.toggleAttribute("data-question", Boolean(draft?.wantsPoints || draft?.ask === "play"));
    this.bar.draw(scene);
    this.board.draw(scene, this.#spareHeight(scene));
    this.felt.draw(scene);
    this.talk.draw(scene);
    this.actions.draw(scene);
    this.log.draw(scene);
    const active = document.activeElement;
    const lost = !root.contains(active) || active?.closest("[hidden]");
    if (focused && (lost || active === root || active === this.actions.main)) this.restFocus(scene);
  }

  /** A focus with nowhere else to be rests on what Enter does. Enter alone never shows a hand. @param {Scene} scene */
  restFocus({ draft }) {
    const { main } = this.actions;
    const home = main.hidden || draft?.ask === "hand over" ? this.root : main;
    if (home !== document.activeElement) home.focus({ preventScroll: true });
  }

  /** How much height the board may take, and leave the cards enough. @param {Scene} scene */
  #spareHeight({ view }) {
    const { clientHeight, clientWidth } = this.root;
    const em = Number.parseFloat(getComputedStyle(this.root).fontSize);
    const kept = view.rules.claims ? 3.5 * em : 0;
    if (clientWidth > clientHeight) return clientHeight - kept - 14 * em;
    return (clientHeight - kept - 12.5 * em) * 0.32;
  }
}
