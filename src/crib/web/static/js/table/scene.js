/** What is on the table: the log's entries, as far as they have been revealed. */

/** @import { Beat, Entry, FaceUp, Picked, Question, Show, State } from "./types.js" */

/** The cards of the deal in hand. */
export class Deal {
  /** The player's cards that have been tossed or played. @type {string[]} */
  spent = [];
  /** @type {{seat: number, card: string}[]} */
  plays = [];
  /** Where the cards of this count begin among the plays. */
  pileStart = 0;
  count = 0;
  countEnded = false;
  /** The seats that have said go. @type {number[]} */
  gone = [];
  /** One that is only laid down has no points yet. @type {{seat: number, cards: string[], crib: boolean, points?: number}[]} */
  shows = [];
  /** @type {string | null} */
  starter = null;
  /** @type {FaceUp | null} */
  faceUp = null;

  /** @param {{number: number, seat: number, cards: string[]}} dealt @param {State} state */
  constructor({ number, seat, cards }, { seats, rules }) {
    this.number = number;
    this.dealer = seat;
    /** As dealt. Each card keeps its place and its key until the next deal. */
    this.hand = cards;
    this.held = seats.map(() => rules.dealt);
    /** Where each card of the crib came from: a card of the player's, a seat, or the pack. */
    this.crib = /** @type {(string | number)[]} */ (Array(rules.crib_from_pack).fill("pack"));
  }

  /** @param {Entry} entry @param {number} tossed */
  add(entry, tossed) {
    switch (entry.kind) {
      case "Tossed":
        this.crib.push(...(entry.cards.length ? entry.cards : Array(tossed).fill(entry.seat)));
        this.#give(entry.seat, entry.cards, tossed);
        break;
      case "StarterCut":
        this.starter = entry.card;
        break;
      case "Played":
        if (this.countEnded) this.pileStart = this.plays.length;
        this.countEnded = false;
        this.count = entry.count;
        this.plays.push(entry);
        this.#give(entry.seat, [entry.card], 1);
        break;
      case "SaidGo":
        this.gone.push(entry.seat);
        break;
      case "CountEnded":
        this.countEnded = true;
        this.gone = [];
        break;
      case "LaidDown":
      case "Showed":
        if (!this.shows.includes(entry)) this.shows.push(entry);
        break;
      case "DealEnded":
        this.faceUp = entry;
    }
  }

  /** @param {number} seat @param {string[]} cards @param {number} many */
  #give(seat, cards, many) {
    this.held[seat] = (this.held[seat] ?? 0) - many;
    this.spent.push(...cards);
  }
}

/** A question that is before the player, and their answer so far. */
export class Turn {
  /** @type {string[]} */
  marked = [];
  /** Why a tap did nothing, or what a pick made. */
  complaint = "";
  /** The points to claim or call. It is NaN while what is typed is no number. */
  points = 0;
  /** A hint, or the tutor's reason. @type {string[]} */
  advice = [];

  /** @param {Question} question */
  constructor(question) {
    this.question = question;
    this.prompt = question.prompt;
    this.cut = Math.floor(question.pack / 2);
    if (question.playable.length === 1) this.marked = [...question.playable];
    this.gather(question.count?.picked ?? []);
  }

  /** @param {Picked[]} picked */
  gather(picked) {
    if (this.question.count) this.question.count.picked = picked;
    this.points = picked.reduce((sum, { points }) => sum + points, 0);
  }

  get canBeHinted() {
    return ["toss", "play", "claim", "call"].includes(this.prompt);
  }

  get pointsArePossible() {
    return this.points <= (this.question.count?.most ?? 0);
  }
}

export class Scene {
  /** @type {Entry[]} */
  entries = [];
  /** The cut for deal, by seat. @type {Map<number, string>} */
  draws = new Map();
  /** @type {Deal | null} */
  deal = null;
  /** @type {string[]} */
  lit = [];
  /** What has happened since the player last moved. @type {string[]} */
  said = [];
  /** How far the count of a hand has got, until it is pegged. @type {number | null} */
  counted = null;
  /** @type {Turn | null} */
  turn = null;
  /** The seat that is about to play, while the player waits. @type {number | null} */
  acting = null;
  /** What was wrong with the last count. It stays until the player next moves. @type {string[]} */
  verdict = [];
  remark = "";
  lesson = "";
  /** Why the table is being kept waiting. */
  delay = "";

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.scores = Array.from({ length: state.rules.sides }, () => 0);
    this.backPegs = this.scores.map(() => -1);
    for (const entry of state.entries) this.add(entry);
    if (state.move <= 2) this.said.unshift(...state.occasion);
  }

  /** @param {number} side */
  sideName(side) {
    const { seats, seat: me, rules } = this.state;
    const names = seats.map(({ name }, seat) =>
      seat === me && seats.length > rules.sides ? "You" : name,
    );
    return names.filter((_, seat) => seats[seat]?.side === side).join(" & ");
  }

  scoresInWords() {
    return this.scores.map((score, side) => `${this.sideName(side)} ${score}`).join(", ");
  }

  /** Sides are numbered from the player's, so that theirs is always one colour. @param {number} side */
  colour(side) {
    const { seats, seat, rules } = this.state;
    return `side-${(side - (seats[seat]?.side ?? 0) + rules.sides) % rules.sides}`;
  }

  /** Put an entry's event on the table and its points on the board. @param {Entry} entry */
  add(entry) {
    this.entries.push(entry);
    this.scores.forEach((front, side) => {
      if (entry.scores[side] !== front) this.backPegs[side] = front;
    });
    this.scores = entry.scores;
    this.lit = entry.kind === "Pegged" ? entry.cards : [];
    this.counted = this.acting = null;
    this.#say(entry);
    if (entry.kind === "Drew") {
      if (this.draws.has(entry.seat)) this.draws.clear();
      this.draws.set(entry.seat, entry.card);
    } else if (entry.kind === "Dealt") this.deal = new Deal(entry, this.state);
    else this.deal?.add(entry, this.state.rules.tossed);
    // A remark on the last crib has had no time to be read, so it outlasts the deal.
    if (entry.remark || entry.kind === "StarterCut") this.remark = entry.remark ?? "";
  }

  /** Lay out a hand and count it as far as some beats. @param {Entry & Show} show @param {Beat[]} beats */
  count(show, beats) {
    this.deal?.add(show, 0);
    this.counted = beats.at(-1)?.total ?? 0;
    this.lit = beats.at(-1)?.cards ?? [];
    this.said = beats.map(({ words }, at) => `${at ? words : capital(words)},`);
  }

  /** @param {Entry} entry */
  #say(entry) {
    const { kind, lines } = entry;
    const mine = "seat" in entry && entry.seat === this.state.seat;
    if (kind === "Dealt" || (mine && ["Played", "LaidDown"].includes(kind))) this.verdict = [];
    if (kind === "Checked" && entry.slip) this.verdict = lines;
    else if (kind === "LaidDown") this.said = [];
    else if (kind === "Showed" && this.state.rules.claims) {
      this.said = [
        ...lines,
        ...(this.entries.at(-2)?.lines ?? []).filter((line) => !this.verdict.includes(line)),
      ];
    } else if (kind === "Showed") this.said = lines.slice(1);
    else if (kind === "Dealt") this.said = lines.slice(0, 1);
    else if (mine && ["Drew", "Tossed", "Played"].includes(kind)) this.said = [...lines];
    else if (kind !== "CountEnded" && kind !== "DealEnded") this.said.push(...lines);
  }
}

/** @param {string} words */
export function capital(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
