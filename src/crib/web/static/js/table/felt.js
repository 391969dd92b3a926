/** The cards on the felt. Each is one element, which slides to wherever the layout puts it. */

import { cardBack, cardFace } from "../cards.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { Layout } from "./layout.js";
import { travelTime } from "./motion.js";
import { TALL } from "./rows.js";
import { ShowList } from "./show.js";

/** @import { Label, Piece } from "./layout.js" */
/** @import { Place } from "./rows.js" */
/** @import { Scene } from "./scene.js" */

const SMALL_PX = 48;
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** What makes a card of some width lie in a place, and look as wide as that place. @param {Place} place @param {number} width */
function transform(place, width) {
  const [x, y] = [place.x - width / 2, place.y - (width * TALL) / 2];
  return `translate(${x}px, ${y}px) scale(${place.width / width})`;
}

/** @param {Piece} piece */
function make({ key, card, place, cut, pick }) {
  if (card && (place || pick)) {
    const attributes = { class: "piece", "data-card": card, "data-decides": !pick };
    return el("button", attributes, cardFace(card), place && el("kbd", { "aria-hidden": true }));
  }
  if (card) return el("div", { class: "piece" }, cardFace(card));
  if (key === "tray") return el("div", { class: "piece tray" });
  // A phone gives a tap on nothing to the nearest thing that listens, which would be the next card.
  if (key.startsWith("gap")) return el("div", { class: "piece gap", onclick: () => {} });
  return el("div", { class: "piece", "aria-hidden": true, "data-cut": cut }, cardBack());
}

/** @param {Label} label */
function caption({ kind, text, tail, figure, face: sitter, size, x, y, room }) {
  const node = el(
    "p",
    { class: `label ${kind}` },
    sitter && face(sitter.sitter, sitter.kind === "computer" ? "computer" : "person"),
    text && el("bdi", {}, text),
    tail && [" ", el("span", {}, tail)],
    figure !== undefined && [" ", el("b", {}, figure)],
  );
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, maxWidth: room ? `${room}px` : "" });
  if (size) node.style.setProperty("--face", `${size}px`);
  return node;
}

export class Felt {
  #cards = el("div", { role: "group", "aria-label": "On the table" });
  #labels = el("div");
  #show = new ShowList();
  hand = el("div", { class: "hand", role: "group", "aria-label": "Your hand" });
  node = el("div", { class: "felt" }, this.#cards, this.#labels, this.#show.node, this.hand);
  /** @type {Map<string, {piece: Piece, node: HTMLElement}>} */
  #lying = new Map();
  /** Each label that is up, by all that it says. @type {Map<string, HTMLElement>} */
  #written = new Map();
  /** Where the pack was last cut. @type {Piece | undefined} */
  #cut;
  #deal = 0;

  /** @param {Scene} scene */
  draw(scene) {
    const { clientWidth, clientHeight } = this.node;
    const em = Number.parseFloat(getComputedStyle(this.node).fontSize);
    const { pieces, labels, rows } = new Layout(scene, clientWidth, clientHeight, em);
    this.node.dataset.ask = scene.draft?.ask ?? "wait";
    this.node.dataset.version = String(scene.view.version);
    this.#lay(pieces, scene);
    this.#write(labels);
    this.#show.draw(scene, rows.list);
  }

  /** The element of a card that is on the felt. @param {string} card */
  cardNode(card) {
    return this.hand.querySelector(`[data-card="${card}"] .card`);
  }

  /** @param {Piece[]} pieces @param {Scene} scene */
  #lay(pieces, scene) {
    const duration = this.#lying.size ? travelTime(scene) : 0;
    const before = this.#lying;
    const dealing = this.#deal !== scene.frame.deal;
    this.#deal = scene.frame.deal;
    this.#lying = new Map();
    const staying = new Set(pieces.map(({ key }) => key));
    const given = [...before].filter(([key]) => !staying.has(key) && /^(hand|held) /.test(key));
    /** @param {string} key */
    const origin = (key) => {
      if (key === "a hand") return given.pop()?.[1].piece;
      return key === "cut" ? this.#cut : before.get(key)?.piece;
    };
    let arrivals = 0;
    for (const [depth, piece] of pieces.entries()) {
      const was = before.get(piece.key);
      const node = was?.node ?? make(piece);
      /** @type {(Place & {card?: string}) | undefined} */
      let source = was?.piece;
      if (!was) (piece.place || piece.pick ? this.hand : this.#cards).append(node);
      for (const key of piece.from ?? []) source ??= origin(key);
      const delay = dealing && !was ? (arrivals++ * duration) / 8 : 0;
      if (duration) this.#slide(node, piece, source ?? piece.home, { duration, delay });
      const resting = { transform: transform(piece, piece.width), width: `${piece.width}px` };
      Object.assign(node.style, resting, { zIndex: depth });
      this.#mark(node, piece, scene);
      this.#lying.set(piece.key, { piece, node });
    }
    for (const [key, { node }] of before) if (!this.#lying.has(key)) node.remove();
    this.#cut = pieces.find(({ cut }) => cut && cut === scene.draft?.cut) ?? this.#cut;
  }

  /** A label that has not changed is left alone, so that it arrives only once. @param {Label[]} labels */
  #write(labels) {
    const before = this.#written;
    this.#written = new Map();
    for (const label of labels) {
      const key = JSON.stringify(label);
      this.#written.set(key, before.get(key) ?? this.#labels.appendChild(caption(label)));
    }
    for (const [key, node] of before) if (!this.#written.has(key)) node.remove();
  }

  /** @param {HTMLElement} node @param {Piece} piece @param {Scene} scene */
  #mark(node, { card = "", dim = false, place, pick, width }, { frame, draft }) {
    node.classList.toggle("lit", frame.lit.includes(card) || Boolean(draft?.hinted.includes(card)));
    node.classList.toggle("dim", dim);
    node.classList.toggle("small", width < SMALL_PX);
    if (!place && !pick) return;
    const choosing = pick || draft?.ask === "toss";
    const marked = Boolean(choosing && draft?.marked.includes(card));
    node.classList.toggle("marked", marked);
    node.setAttribute("aria-disabled", String(dim || (!choosing && draft?.ask !== "play")));
    if (choosing) node.setAttribute("aria-pressed", String(marked));
    else node.removeAttribute("aria-pressed");
    if (!place || node.getAttribute("aria-keyshortcuts") === String(place)) return;
    node.setAttribute("aria-keyshortcuts", String(place));
    node.querySelector("kbd")?.replaceChildren(String(place));
  }

  /** @param {HTMLElement} node @param {Piece} piece @param {(Place & {card?: string}) | undefined} source @param {{duration: number, delay: number}} time */
  #slide(node, piece, source, time) {
    const start = source ? { transform: transform(source, piece.width) } : { opacity: 0 };
    if (start.transform === transform(piece, piece.width)) return;
    const timing = /** @type {const} */ ({ ...time, easing: EASING, fill: "backwards" });
    node.animate([{ ...start, offset: 0 }], timing);
    if (source && Boolean(source.card) !== Boolean(piece.card))
      node.firstElementChild?.animate({ transform: ["scaleX(0)", "none"] }, timing);
  }
}
