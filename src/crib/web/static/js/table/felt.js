/** The cards on the felt. Each is one element, which slides to wherever the layout puts it. */

import { cardBack, cardFace } from "../cards.js";
import { el } from "../dom.js";
import { Layout } from "./layout.js";
import { travelTime } from "./motion.js";

/** @import { Label, Piece } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @param {Piece} piece */
function position({ x, y, width }) {
  return { translate: `${x - width / 2}px ${y - width * 0.7}px`, width: `${width}px` };
}

/** @param {Piece} piece */
function make({ key, card, place, cut, pick }) {
  if (card && (place || pick)) {
    const attributes = {
      "aria-keyshortcuts": place,
      "data-card": card,
    };
    return el(
      "button",
      { class: "piece", ...attributes },
      cardFace(card),
      place && el("kbd", { "aria-hidden": true }, place),
    );
  }
  if (card) return el("div", { class: "piece" }, cardFace(card));
  if (key === "tray") return el("div", { class: "piece tray" });
  return el("div", { class: "piece", "aria-hidden": true, "data-cut": cut }, cardBack());
}

/** @param {Label} label */
function caption({ text, figure, x, y, kind = "" }) {
  const node = el(
    "p",
    { class: `label ${kind}` },
    text,
    figure !== undefined && [" ", el("b", {}, figure)],
  );
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
  return node;
}

export class Felt {
  #cards = el("div", { role: "group", "aria-label": "On the table" });
  #labels = el("div");
  hand = el("div", { class: "hand", role: "group", "aria-label": "Your hand" });
  node = el("div", { class: "felt" }, this.#cards, this.#labels, this.hand);
  /** @type {Map<string, {piece: Piece, node: HTMLElement}>} */
  #lying = new Map();
  /** Where the pack was last cut. @type {Piece | undefined} */
  #cut;
  #deal = 0;

  /** @param {Scene} scene */
  draw(scene) {
    const { pieces, labels, middle } = new Layout(
      scene,
      this.node.clientWidth,
      this.node.clientHeight,
    );
    const duration = this.#lying.size ? travelTime(scene) : 0;
    const before = this.#lying;
    const dealing = this.#deal !== (scene.deal?.number ?? 0);
    this.#deal = scene.deal?.number ?? 0;
    this.#lying = new Map();
    this.node.style.setProperty("--travel", `${duration}ms`);
    this.node.style.setProperty("--pile", `${middle.width}px`);
    this.node.dataset.prompt = scene.turn?.prompt ?? "wait";
    this.node.dataset.move = String(scene.state.move);
    let arrivals = 0;
    for (const [depth, piece] of pieces.entries()) {
      let node = before.get(piece.key)?.node;
      if (!node) {
        node = make(piece);
        (piece.place || piece.pick ? this.hand : this.#cards).append(node);
        const source = piece.from
          ?.map((key) => (key === "cut" ? this.#cut : before.get(key)?.piece))
          .find(Boolean);
        if (duration)
          this.#arrive(node, piece, source, duration, dealing ? (arrivals++ * duration) / 8 : 0);
      }
      Object.assign(node.style, position(piece), { zIndex: depth });
      this.#mark(node, piece, scene);
      this.#lying.set(piece.key, { piece, node });
    }
    for (const [key, { node }] of before) if (!this.#lying.has(key)) node.remove();
    this.#cut = pieces.find(({ cut }) => cut && cut === scene.turn?.cut);
    this.#labels.replaceChildren(...labels.map(caption));
  }

  /** @param {HTMLElement} node @param {Piece} piece @param {Scene} scene */
  #mark(node, { card = "", dim = false, place, pick }, { lit, turn }) {
    node.classList.toggle("lit", lit.includes(card));
    node.classList.toggle("dim", dim);
    if (!place && !pick) return;
    const marked = turn?.marked.includes(card) ?? false;
    node.classList.toggle("marked", marked);
    node.ariaPressed = pick || turn?.prompt === "toss" ? String(marked) : null;
    node.ariaDisabled = String(
      dim || (!pick && turn?.prompt !== "toss" && turn?.prompt !== "play"),
    );
  }

  /** @param {HTMLElement} node @param {Piece} piece @param {Piece | undefined} source @param {number} duration @param {number} delay */
  #arrive(node, piece, source, duration, delay) {
    const timing = /** @type {const} */ ({ duration, delay, easing: EASING, fill: "backwards" });
    node.animate([{ ...(source ? position(source) : { opacity: 0 }), offset: 0 }], timing);
    if (source && Boolean(source.card) !== Boolean(piece.card)) {
      node.firstElementChild?.animate({ scale: ["0 1", "1 1"] }, timing);
    }
  }
}
