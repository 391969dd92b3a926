/** What is on screen: the frame that is up, the log so far, and the answer being made. */

/** @import { Frame, Picked, Prompt, TableView } from "#answers" */

/** A prompt that is before the player, and their answer so far. */
export class Draft {
  /** @type {string[]} */
  marked = [];
  /** Why a tap did nothing, or what a pick made. */
  complaint = "";
  /** The points to claim or call. It is NaN while what is typed is no number. */
  points = 0;
  /** A hint or the tutor's objection, in a sentence. @type {{text: string, reason: string, figures: string, whyNot?: () => unknown} | null} */
  advice = null;
  /** The cards that a hint has lit. @type {string[]} */
  hinted = [];

  /** @param {Prompt} prompt */
  constructor(prompt) {
    this.prompt = prompt;
    this.ask = prompt.ask;
    this.wantsPoints = prompt.ask === "claim" || prompt.ask === "call";
    this.cut = Math.floor(prompt.pack / 2);
    if (prompt.playable.length === 1) this.marked = [...prompt.playable];
    this.gather(prompt.picked);
  }

  /** @param {Picked[]} picked */
  gather(picked) {
    this.prompt.picked = picked;
    this.points = picked.reduce((sum, { points }) => sum + points, 0);
  }

  get pointsArePossible() {
    return this.points <= this.prompt.most_points;
  }
}

export class Scene {
  /** @type {Draft | null} */
  draft = null;
  /** Why the table is being kept waiting. */
  waiting = "";
  /** The cards of an answer that the server has yet to take. @type {string[]} */
  sent = [];
  /** A card that was tapped before its turn had come. */
  chosen = "";
  /** The slot of the hand that a card was last played from. */
  #emptied = -1;
  /** What somebody has just said. It goes with the player's next answer. @type {{seat: number, text: string} | null} */
  remark = null;

  /** @param {TableView} view One that is afresh. */
  constructor(view) {
    this.view = view;
    this.frame = view.frames[0];
    this.log = [...this.frame.log];
    /** What sets this game apart. It is said until the player moves. */
    this.occasion = view.standing ? [] : view.about.occasion;
    /** How any match stands. It waits for the winning frame, so as not to give the end away. */
    this.standing = view.standing;
    /** On a wrong claim or call. It goes as a remark does. */
    this.verdict = "";
  }

  /** Put up a frame as it happens, with whatever is said in it. @param {Frame} frame */
  play(frame) {
    this.put(frame);
    const { seat, seats } = this.view;
    if (frame.log.some(({ kind }) => kind === "remark"))
      this.remark = { seat: (seat + 1) % seats.length, text: frame.remark };
    if (!frame.verdict || frame.log.some(({ text }) => frame.verdict.startsWith(text)))
      this.verdict = frame.verdict;
  }

  /** Clear away what has been read, and show an answer's cards as given. @param {string[]} cards */
  answered(cards) {
    if (this.draft?.ask === "play") this.#emptied = this.slots.indexOf(cards[0] ?? "");
    if (this.draft?.ask !== "hand over") [this.remark, this.verdict] = [null, ""];
    [this.draft, this.sent] = [null, cards];
  }

  /** The frame with the cards that were sent already moved, so that a tap need not wait for the server. @returns {Frame} */
  get foreseen() {
    const { frame, sent } = this;
    if (!sent[0]) return frame;
    if (!frame.starter) return { ...frame, tossed: sent, crib: frame.crib + sent.length };
    /** @type {Frame["plays"][0]} */
    const play = [frame.seat, sent[0]];
    const pile = [...(frame.count_ended ? [] : frame.pile), play];
    const total = frame.count_ended ? 0 : frame.total;
    const plays = [...frame.plays, play];
    return { ...frame, plays, pile, total, count_ended: false, lit: [], tag: null };
  }

  /** The near hand from left to right, with the cards that have been played. */
  get slots() {
    const { hand, tossed } = this.foreseen;
    const kept = hand.filter((card) => !tossed.includes(card));
    // At a shared screen a last card needs no hand-over, and must not appear under the finger.
    const [last, ...more] = this.held;
    const inTheWay = this.view.shared && last && !more.length && kept[this.#emptied] === last;
    return inTheWay ? [...kept.slice(1), ...kept.slice(0, 1)] : kept;
  }

  /** @param {Frame} frame */
  put(frame) {
    this.frame = frame;
    if (frame.result || this.view.afresh) this.standing = this.view.standing;
    this.log.push(...frame.log);
  }

  /** The cards in the near seat's hand now, if they may be seen. */
  get held() {
    const { hand, tossed, plays } = this.foreseen;
    const spent = [...tossed, ...plays.map(([, card]) => card)];
    return hand.filter((card) => !spent.includes(card));
  }

  /** A side of one goes by that player's own name. */
  get sides() {
    const { seats, sides } = this.view;
    return seats.length === sides.length ? seats : sides;
  }

  get aDealIsOver() {
    return this.frame.deal > 1 || this.frame.deal_over;
  }
}

/** The class that colours what belongs to a seat or a side. @param {{colour: number} | undefined} owner */
export function tint(owner) {
  return `side-${owner?.colour ?? 0}`;
}
