/** Where every card, face and label lies on the felt. */

import { LIFT, measure, spot, TALL } from "./rows.js";
import { tint } from "./scene.js";
import { shortened } from "./words.js";

/** @import { OnShow, SeatLabel } from "#answers" */
/** @import { Place, Row } from "./rows.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Piece
 * @property {string} key The same key in the next layout is the same card, moved.
 * @property {string} [card] Without one it lies face down.
 * @property {string[]} [from] The keys of the pieces that a new one may have come from.
 * "cut" is where the pack was cut, and "a hand" is any card that has just left one.
 * @property {Place} [home] Where it comes from if none of those is there.
 * @property {number} x Its middle.
 * @property {number} y
 * @property {number} width
 * @property {number} [place] In the player's hand, from 1.
 * @property {number} [cut] In a pack that is spread out, from 1.
 * @property {boolean} [dim]
 * @property {boolean} [pick] Whether it can be picked for a combination.
 */

/**
 * @typedef {object} Label
 * @property {string} kind
 * @property {string} text It is cut short if the label is wider than its `room`.
 * @property {string} [tail] The words after it, which never are.
 * @property {number} [figure]
 * @property {SeatLabel} [face] Drawn before the words.
 * @property {number} [size] The width of that face, or of what the words are centred under.
 * @property {number} x
 * @property {number} y
 * @property {number} [room]
 */

const DEALT_FROM = ["a hand", "pack", "spread 26"];
/** The pack and the crib, beside the cards that are played. */
const ASIDE = 0.74;

/** A title such as "Ann's crib", of which only the name may be cut short. @param {string} title */
function titled(title) {
  const [, text = title, tail] = /^(.+) (\S+)$/.exec(title) ?? [];
  return { text, tail };
}

/** @param {number} many */
const upTo = (many) => Array.from({ length: many }, (_, at) => at);

export class Layout {
  /** @type {Piece[]} */
  pieces = [];
  /** @type {Label[]} */
  labels = [];

  /** @param {Scene} scene @param {number} across @param {number} down @param {number} em */
  constructor(scene, across, down, em) {
    const { view, draft, foreseen: frame } = scene;
    this.scene = scene;
    this.frame = frame;
    this.em = em;
    this.rows = measure(scene, across, down, em);
    this.handOver = draft?.ask === "hand over" ? draft.prompt : null;
    /** The table turns to the next person as it is handed over. */
    this.near = this.handOver?.seat ?? frame.seat;
    if (draft?.ask === "cut" || !frame.deal) this.#spread();
    else if (frame.show) this.#show(frame.show);
    else this.#play();
    for (const seat of upTo(view.seats.length)) {
      if (seat === this.near) this.#nearSeat();
      else if (!this.handOver) this.#farSeat(seat);
    }
  }

  // The middle

  #spread() {
    const { draft, view } = this.scene;
    const { deal, dealer, draws } = this.frame;
    const { middle, caption } = this.rows;
    const many = draft?.prompt.pack || 52 - draws.filter(Boolean).length;
    for (const at of upTo(many)) {
      const place = spot(middle, at, many);
      if (draft?.cut === at + 1) place.y -= place.width * LIFT;
      this.pieces.push({ key: `spread ${at + 1}`, from: ["pack"], cut: at + 1, ...place });
    }
    const title = titled(`${view.seats[dealer]?.whose} crib`);
    if (deal) this.labels.push({ kind: "crib-title", ...title, ...middle, y: caption });
  }

  #play() {
    const { view } = this.scene;
    const { starter, dealer, crib } = this.frame;
    const { middle, caption } = this.rows;
    const width = middle.width * ASIDE;
    const y = middle.y + ((middle.width - width) * TALL) / 2 - 3;
    const [left, right] = [middle.x - middle.room / 2, middle.x + middle.room / 2];
    const [pack, tray] = [left + width / 2, right - width / 2];
    this.pieces.push({ key: "pack", from: ["spread 26"], x: pack, y: y + 3, width });
    if (starter) this.#face(starter, ["cut", "pack"], { x: pack, y, width });
    this.labels.push({ kind: "pack", text: starter ? "Starter" : "Pack", x: left, y: caption });
    this.pieces.push({ key: "tray", x: tray, y, width });
    for (const at of upTo(crib))
      this.pieces.push({
        key: `crib ${at}`,
        from: DEALT_FROM,
        x: tray,
        y: y + 3 - at * 1.5,
        width,
      });
    // On a narrow felt the count moves over, to leave room for whose crib it is.
    const count = Math.min(middle.x, right - 10.6 * this.em);
    const room = starter ? right - count - 3.2 * this.em : middle.room * 0.7;
    const title = titled(`${view.seats[dealer]?.whose} crib`);
    this.labels.push({ kind: "crib", ...title, x: right, y: caption, room });
    if (starter) this.#pile({ ...middle, room: middle.room - 2 * width - 20 }, count);
    else this.#tag(middle.x);
  }

  /** @param {Row} row @param {number} countAt */
  #pile(row, countAt) {
    const { pile, backs, total, count_ended, tag, starter } = this.frame;
    const scoring = tag?.cards.includes(starter ?? "") ? [0] : [];
    for (const [at, [seat, card]] of pile.entries()) {
      const place = spot(row, at, pile.length, 0.62);
      place.y += seat === this.near ? 2 : -2;
      const from = [`hand ${card}`, `held ${seat} ${backs[seat]}`];
      this.pieces.push({ key: card, card, from, dim: count_ended, ...place });
      if (backs.length > 2) this.#owner(seat, place);
      if (tag?.cards.includes(card)) scoring.push(place.x);
    }
    const figure = count_ended ? 0 : total;
    this.labels.push({ kind: "count", text: "Count", figure, x: countAt, y: this.rows.caption });
    this.#tag(scoring.length ? (Math.min(...scoring) + Math.max(...scoring)) / 2 : row.x);
  }

  /** Put any score just above the cards that made it. @param {number} over */
  #tag(over) {
    const [{ tag }, { seats }] = [this.frame, this.scene.view];
    if (!tag) return;
    const { x: middle, room } = this.rows.middle;
    const text = shortened(tag.words, seats);
    const slack = Math.max(room - (text.length * 0.62 + 3) * this.em, 0) / 2;
    const x = Math.min(Math.max(over, middle - slack), middle + slack);
    this.labels.push({ kind: `tag ${tint(seats[tag.seat])}`, text, x, y: this.rows.tag, room });
  }

  /** Mark a played card with whose it is, in the corner that stays in sight. @param {number} seat @param {Place} place */
  #owner(seat, { x, y, width }) {
    const owner = this.scene.view.seats[seat];
    const [text = ""] = owner?.whose ?? "";
    const kind = `owner ${tint(owner)}`;
    this.labels.push({ kind, text, x: x - width / 2 + 11, y: y + (width * TALL) / 2 - 12 });
  }

  /** The hand that is counted, with the starter apart. @param {OnShow} show */
  #show({ cards, seat, crib, title, points }) {
    const { middle, caption, top, bottom } = this.rows;
    const { width, y } = middle;
    const whole = Math.min(middle.room, width * 5.9);
    const left = middle.x - whole / 2;
    const room = whole - width * 1.4;
    const row = { x: left + whole - room / 2, y, width, room };
    const { starter } = this.frame;
    if (starter) this.#face(starter, ["pack"], { x: left + width / 2, y, width });
    const home = seat === this.near ? bottom : top;
    for (const [at, card] of cards.entries())
      this.#face(card, [`hand ${card}`], {
        ...spot(row, at, cards.length),
        home: crib ? top : home,
      });
    const figure = points ?? undefined;
    const beside = 2 * (middle.x + middle.room / 2 - row.x);
    const clear = 2 * (row.x - left - width / 2 - 2 * this.em);
    this.labels.push(
      { kind: "starter", text: "Starter", x: left + width / 2, y: caption },
      {
        kind: "count",
        ...titled(title),
        figure,
        x: row.x,
        y: caption,
        room: Math.min(beside, clear),
      },
    );
    this.#tag(row.x);
  }

  /** A card that can be picked is another piece, since it is a button. @param {string} card @param {string[]} from @param {Place & {home?: Place}} place */
  #face(card, from, place) {
    const { draft } = this.scene;
    const pick = draft?.prompt.countable.includes(card) ?? false;
    const y = place.y - (pick && draft?.marked.includes(card) ? place.width * LIFT : 0);
    const key = pick ? `pick ${card}` : card;
    this.pieces.push({ key, card, pick, from: [card, `pick ${card}`, ...from], ...place, y });
  }

  // The seats

  /** The others share the top row, in the order of play. Whoever makes a remark has it all. @param {number} seat */
  #farSeat(seat) {
    const [{ view, remark }, { top, face }] = [this.scene, this.rows];
    const others = view.seats.length - 1;
    const speaking = remark && remark.seat !== this.near;
    if (speaking && remark.seat !== seat) return;
    const room = speaking ? face * 2.1 : top.room / others;
    const at = speaking ? 0 : (seat - this.near + others) % view.seats.length;
    const left = top.x - top.room / 2;
    this.#sitter(seat, { ...top, x: left + (at + 0.5) * room, room: room - 6 });
    if (!speaking) return;
    const x = left + room + 8;
    this.labels.push({ kind: "remark", text: remark.text, x, y: 3, room: top.room - room - 8 });
  }

  /** A face, with that seat's cards beside it. @param {number} seat @param {Row} row */
  #sitter(seat, { x, y, room }) {
    const { view } = this.scene;
    const { backs, draws, deal, show, turn, gone, deal_over } = this.frame;
    const { face, named } = this.rows;
    const sitter = view.seats[seat];
    const drawn = deal ? null : draws[seat];
    const holds = deal ? !show : drawn;
    const whole = holds ? Math.min(room, face * (drawn ? 2.3 : 3.2)) : face;
    const left = x - whole / 2;
    const active = !deal_over && seat === (show?.seat ?? turn) ? "active" : "";
    const kind = `sitter ${tint(sitter)} ${active}`;
    this.labels.push({ kind, text: "", face: sitter, size: face, x: left + face / 2, y });
    const start = holds ? left : x - room / 2;
    const name = { kind: "seat", text: sitter?.name ?? "", size: holds ? face : room };
    const under = { x: start, y: y + face / 2 + 0.7 * this.em, room: x + room / 2 - start };
    if (named && !drawn) this.labels.push({ ...name, ...under });
    const beside = { x: x + face / 2 + 3, y, width: face * 0.7, room: whole - face - 6 };
    if (drawn) {
      const width = Math.min(beside.room, (this.rows.seats + this.em) / TALL);
      this.#face(drawn, ["cut", "spread 26"], {
        x: beside.x,
        y: y + (width * TALL - face) / 2,
        width,
      });
    }
    if (!deal || show) return;
    for (const at of upTo(backs[seat] ?? 0)) {
      const place = spot(beside, at, view.rules.dealt, 0.5);
      this.pieces.push({ key: `held ${seat} ${at}`, from: DEALT_FROM, ...place });
    }
    if (gone.includes(seat)) this.labels.push({ kind: "go", text: "Go", x: beside.x, y });
  }

  #nearSeat() {
    const { view } = this.scene;
    const { hand, deal, draws, show } = this.frame;
    const { bottom, face } = this.rows;
    const [sitter, drawn] = [view.seats[this.near], draws[this.near]];
    if (this.handOver) {
      const text = `Pass to ${this.handOver.name}`;
      this.labels.push({
        kind: `hand-over ${tint(sitter)}`,
        text,
        face: sitter,
        size: face,
        ...bottom,
      });
    } else if (!deal) {
      if (drawn) this.#face(drawn, ["cut", "spread 26"], spot(bottom, 0, 1));
      else if (!this.rows.named) {
        const text = `A game with ${view.seats[1 - this.near]?.name}`;
        this.labels.push({ kind: "title", text, ...bottom });
      }
    } else if (!show) {
      if (hand.length) this.#hand();
      else this.#sitter(this.near, bottom);
    }
  }

  /** Each card that is kept has a slot of its own, which stays empty once it is played. */
  #hand() {
    const { draft, held, slots, chosen } = this.scene;
    const { bottom } = this.rows;
    for (const [at, card] of slots.entries()) {
      const place = spot(bottom, at, slots.length);
      if (!held.includes(card)) {
        this.pieces.push({ key: `gap ${at}`, ...place });
        continue;
      }
      const raised = card === chosen || (draft?.ask === "toss" && draft.marked.includes(card));
      if (raised) place.y -= place.width * LIFT;
      const dim = draft?.ask === "play" && !draft.prompt.playable.includes(card);
      const from = [card, ...DEALT_FROM];
      this.pieces.push({ key: `hand ${card}`, card, from, place: at + 1, dim, ...place });
    }
    const gap = this.pieces.find(({ key }) => key.startsWith("gap"));
    if (gap && this.frame.gone.includes(this.near))
      this.labels.push({ kind: "go", text: "Go", x: gap.x, y: gap.y });
  }
}
