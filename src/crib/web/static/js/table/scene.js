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
  /** A hint, or the tutor's reason. */
  advice = "";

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
  lesson = "";
  /** Why the table is being kept waiting. */
  waiting = "";

  /** @param {TableView} view One that is afresh. */
  constructor(view) {
    this.view = view;
    this.frame = view.frames[0];
    this.log = [...this.frame.log];
    /** What sets this game apart. It is said until the player moves. */
    this.occasion = view.about.occasion;
  }

  /** @param {Frame} frame */
  put(frame) {
    this.frame = frame;
    this.log.push(...frame.log);
  }

  /** The cards in the near seat's hand now, if they may be seen. */
  get held() {
    const { hand, tossed, plays } = this.frame;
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
