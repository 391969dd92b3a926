/** Where every card and label lies on a felt of some size: the others, the middle, and the player. */

/** @import { Deal, Scene } from "./scene.js" */

/**
 * @typedef {object} Piece
 * @property {string} key The same key in the next layout is the same card, moved.
 * @property {string} [card] Without one it lies face down.
 * @property {string[]} [from] The keys of the pieces that a new one may have come from.
 * @property {number} x Its middle.
 * @property {number} y
 * @property {number} width
 * @property {number} [place] In the player's hand, from 1.
 * @property {number} [cut] In a pack that is spread out, from 1.
 * @property {boolean} [dim]
 * @property {boolean} [pick] Whether it can be picked for a combination.
 */

/** @typedef {{text: string, figure?: number, x: number, y: number, kind?: string}} Label */
/** @typedef {{x: number, y: number, width: number, room: number}} Row */

const TALL = 1.4;
const LABEL = 26;
const NAME = 24;
const LIFT = 0.16;
const SMALLER = 0.7;
const KEYS_SHOWN = matchMedia("(hover: hover)");
const WIDEST = 150;

/** The place of one card among many, overlapping if they must. @param {Row} row @param {number} at @param {number} many */
function spot({ x, y, width, room }, at, many, spacing = 1.08) {
  const step = Math.min(width * spacing, (room - width) / Math.max(many - 1, 1));
  return { x: x + (at - (many - 1) / 2) * step, y, width };
}

/** @param {number} many */
const upTo = (many) => Array.from({ length: many }, (_, at) => at);

export class Layout {
  /** @type {Piece[]} */
  pieces = [];
  /** @type {Label[]} */
  labels = [];

  /** @param {Scene} scene @param {number} across @param {number} down */
  constructor(scene, across, down) {
    this.scene = scene;
    const foot = KEYS_SHOWN.matches ? LABEL - 4 : 4;
    const names = scene.state.seats.length > 2 ? NAME : 0;
    const free = down - LABEL - 4 - foot - names;
    const rows = TALL * (2 + SMALLER) + LIFT;
    const width = Math.max(20, Math.min(WIDEST, across / 5.2, free / (rows + 0.36)));
    const air = (free - width * rows) / 3;
    const half = (width * TALL) / 2;
    const x = across / 2;
    this.across = Math.min(across, width * 8.4);
    this.top = {
      x,
      y: names + air * 0.9 + half * SMALLER,
      width: width * SMALLER,
      room: this.across,
    };
    this.middle = {
      x,
      y: names + air * 2.4 + half * (2 * SMALLER + 1),
      width,
      room: this.across - 2.25 * width,
    };
    this.bottom = { x, y: down - foot - air * 0.2 - half, width, room: this.across };
    this.caption = this.middle.y + half + LABEL / 2 + 4;
    if (scene.deal) this.#deal(scene.deal);
    else this.#draws();
    if (names) this.#names();
  }

  /** With more than one other player, each has their name above their cards. */
  #names() {
    const { state, deal, acting } = this.scene;
    const counting = deal?.faceUp ? undefined : deal?.shows.at(-1)?.seat;
    for (const [seat, { name, side }] of state.seats.entries()) {
      if (seat === state.seat) continue;
      const { x, y, width } = this.#row(seat);
      const active = seat === (counting ?? acting) ? "active" : "";
      this.labels.push({
        text: deal?.dealer === seat ? `${name} deals` : name,
        x,
        y: y - (width * TALL + NAME) / 2,
        kind: `seat ${this.scene.colour(side)} ${active}`,
      });
    }
  }

  /** The others share the top row, in the order of play. @param {number} seat @returns {Row} */
  #row(seat) {
    const { seats, seat: me } = this.scene.state;
    if (seat === me) return this.bottom;
    const others = seats.length - 1;
    const room = this.across / others;
    const at = (seat - me - 1 + seats.length) % seats.length;
    return {
      ...this.top,
      x: this.top.x + (at - (others - 1) / 2) * room,
      room: others > 1 ? room * 0.88 : room,
    };
  }

  #draws() {
    const { turn, draws, state } = this.scene;
    this.#spread(turn?.question.pack || 52 - draws.size);
    for (const [seat, card] of draws) {
      this.pieces.push({
        key: card,
        card,
        from: ["cut", "spread 26"],
        ...spot(this.#row(seat), 0, 1),
      });
    }
    if (!draws.size && state.seats.length === 2) {
      const text = `A game with ${state.seats[1 - state.seat]?.name}`;
      this.labels.push({ text, ...this.top, kind: "title" });
    }
  }

  /** @param {number} many */
  #spread(many) {
    const { turn } = this.scene;
    for (const at of upTo(many)) {
      const place = spot({ ...this.middle, room: this.across }, at, many);
      if (turn?.cut === at + 1) place.y -= place.width * LIFT;
      this.pieces.push({ key: `spread ${at + 1}`, from: ["pack"], cut: at + 1, ...place });
    }
  }

  /** @param {Deal} deal */
  #deal(deal) {
    const { state, turn } = this.scene;
    const last = deal.shows.at(-1);
    const shown = deal.faceUp ? { seat: deal.dealer, crib: true, cards: deal.faceUp.cards } : last;
    const crib = `${state.seats[deal.dealer]?.whose} crib`;
    if (turn?.prompt === "cut") {
      this.#spread(turn.question.pack);
      this.labels.push({ text: crib, x: this.middle.x, y: this.caption });
    } else {
      this.#pack(deal);
      if (!shown?.crib) this.#crib(deal, shown ? "Crib" : crib);
      if (!shown) this.#pile(deal);
    }
    if (shown) {
      const text = shown.crib ? crib : `${state.seats[shown.seat]?.whose} hand`;
      const figure = last?.crib === shown.crib ? (this.scene.counted ?? last.points) : undefined;
      this.#faces(shown.cards, this.middle, shown.crib ? "crib 0" : `held ${shown.seat} 0`);
      this.labels.push({ text, figure, x: this.middle.x, y: this.caption, kind: "count" });
    }
    for (const seat of upTo(state.seats.length)) {
      if (!shown) this.#holding(deal, seat);
      else if (shown.crib || shown.seat !== seat) this.#awaitingShow(deal, seat);
    }
  }

  /** @param {string[]} cards @param {Row} row @param {string} source @param {number} [many] With any face down. */
  #faces(cards, row, source, many = cards.length) {
    for (const [at, card] of cards.entries()) this.#face(card, [source], spot(row, at, many));
  }

  /** A card that can be picked is another piece, since it is a button. @param {string} card @param {string[]} from @param {{x: number, y: number, width: number}} place */
  #face(card, from, place) {
    const { turn } = this.scene;
    const pick = turn?.question.count?.cards.includes(card) ?? false;
    const y = place.y - (pick && turn?.marked.includes(card) ? place.width * LIFT : 0);
    const key = pick ? `pick ${card}` : card;
    this.pieces.push({ key, card, pick, from: [card, `pick ${card}`, ...from], ...place, y });
  }

  /** @param {Deal} deal */
  #pack({ starter }) {
    const { y, width } = this.middle;
    const x = this.middle.x - (this.across - width) / 2;
    this.pieces.push({ key: "pack", from: ["spread 26"], x, y: y + 3, width });
    if (starter) this.#face(starter, ["cut", "pack"], { x, y, width });
    this.labels.push({ text: starter ? "Starter" : "Pack", x, y: this.caption, kind: "pack" });
  }

  /** @param {Deal} deal @param {string} text */
  #crib(deal, text) {
    const { y, width } = this.middle;
    const x = this.middle.x + (this.across - width) / 2;
    this.pieces.push({ key: "tray", x, y, width });
    for (const [at, source] of deal.crib.entries()) {
      const from =
        typeof source === "number" ? `held ${source} ${deal.held[source]}` : `hand ${source}`;
      this.pieces.push({ key: `crib ${at}`, from: [from, "pack"], x, y: y + 3 - at * 1.5, width });
    }
    const side = this.scene.state.seats[deal.dealer]?.side ?? 0;
    this.labels.push({ text, x, y: this.caption, kind: `crib ${this.scene.colour(side)}` });
  }

  /** @param {Deal} deal */
  #pile(deal) {
    if (!deal.starter) return;
    const pile = deal.plays.slice(deal.pileStart);
    for (const [at, { seat, card }] of pile.entries()) {
      const place = spot(this.middle, at, pile.length, 0.72);
      place.y += seat === this.scene.state.seat ? 2 : -3;
      const from = [`hand ${card}`, `held ${seat} ${deal.held[seat]}`];
      this.pieces.push({ key: card, card, from, dim: deal.countEnded, ...place });
      if (this.scene.state.seats.length > 2) this.#owner(seat, place);
    }
    const figure = deal.countEnded ? 0 : deal.count;
    this.labels.push({ text: "Count", figure, x: this.middle.x, y: this.caption, kind: "count" });
  }

  /** Mark a played card with whose it is, in the corner that stays in sight. @param {number} seat @param {{x: number, y: number, width: number}} place */
  #owner(seat, { x, y, width }) {
    const { whose = "", side = 0 } = this.scene.state.seats[seat] ?? {};
    this.labels.push({
      text: whose.charAt(0),
      x: x - width * 0.33,
      y: y + width * 0.52,
      kind: `owner ${this.scene.colour(side)}`,
    });
  }

  /** @param {Deal} deal @param {number} seat */
  #holding(deal, seat) {
    const { state, turn } = this.scene;
    const row = this.#row(seat);
    if (seat !== state.seat) {
      const held = deal.held[seat] ?? 0;
      for (const at of upTo(held)) {
        this.pieces.push({
          key: `held ${seat} ${at}`,
          from: ["pack", "spread 26"],
          ...spot(row, at, held, 0.5),
        });
      }
    } else {
      for (const [at, card] of deal.hand.entries()) {
        if (deal.spent.includes(card)) continue;
        const place = spot(row, at, deal.hand.length);
        if (turn?.marked.includes(card)) place.y -= place.width * LIFT;
        const dim = turn?.prompt === "play" && !turn.question.playable.includes(card);
        this.pieces.push({
          key: `hand ${card}`,
          card,
          from: ["pack", "spread 26"],
          place: at + 1,
          dim,
          ...place,
        });
      }
    }
    if (deal.gone.includes(seat)) this.labels.push({ text: "Go", x: row.x, y: row.y, kind: "go" });
  }

  /** The cards that are known to be in a hand, face up in front of their owner. @param {Deal} deal @param {number} seat */
  #awaitingShow(deal, seat) {
    const played = deal.plays.filter((play) => play.seat === seat).map(({ card }) => card);
    const mine = deal.hand.filter((card) => !deal.crib.includes(card));
    const shown = deal.shows.find((show) => show.seat === seat)?.cards;
    const cards =
      deal.faceUp?.hands[seat] ?? shown ?? (seat === this.scene.state.seat ? mine : played);
    const { dealt, tossed } = this.scene.state.rules;
    const [row, kept] = [this.#row(seat), Math.max(dealt - tossed, cards.length)];
    this.#faces(cards, row, `held ${seat} 0`, kept);
    for (const at of upTo(kept - cards.length)) {
      this.pieces.push({ key: `held ${seat} ${at}`, ...spot(row, cards.length + at, kept) });
    }
  }
}
