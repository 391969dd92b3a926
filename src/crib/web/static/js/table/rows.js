/** How a felt of some size is shared out: the others, the middle, and the player's hand. */

/** @import { Scene } from "./scene.js" */

/** @typedef {{x: number, y: number, width: number}} Place A card's middle, and its width. */
/** @typedef {Place & {room: number}} Row */

export const TALL = 1.4;
/** How far a chosen card rises, in widths. */
export const LIFT = 0.16;
const MIDDLE = 0.88;
const WIDEST = 150;
const NARROWEST = 40;
/** The height that the longest count needs. */
const SHOW_LIST = 122;
const KEYS_SHOWN = matchMedia("(hover: hover)");

/** The place of one card among many, overlapping if they must. @param {Row} row @param {number} at @param {number} many */
export function spot({ x, y, width, room }, at, many, spacing = 1.08) {
  const step = Math.min(width * spacing, (room - width) / Math.max(many - 1, 1));
  return { x: x + (at - (many - 1) / 2) * step, y, width };
}

/** @param {number} value @param {number} least @param {number} most */
const between = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Scene} scene @param {number} across @param {number} down @param {number} em The size of the table's text. */
export function measure({ view, frame }, across, down, em) {
  const x = across / 2;
  const label = 1.7 * em;
  const named = view.seats.length > 2 || view.shared;
  const face = between(Math.min(down * 0.135, across / (view.seats.length - 1) / 2.6), 34, 72);
  const seats = Math.max(face + 8 + (named ? em : 0), 3 * em);
  const foot = KEYS_SHOWN.matches ? 1.2 * em : 4;
  const free = down - seats - 2 * label - foot - 3;
  const heights = TALL * (1 + MIDDLE) + LIFT;
  // In the play no card of the hand overlaps another, so a second tap finds only a gap.
  const width = between(Math.min(across / 4.3, free / heights), NARROWEST, WIDEST);
  const air = Math.max(free - width * heights, 0) / 3;
  const room = Math.min(across, Math.max(width * 7, 340));
  const middle = { x, y: 0, width: width * MIDDLE, room };
  let above = seats + label + air * 1.4;
  if (frame.show) {
    above = seats + (view.rules.claims ? label : 6) + air * 0.5;
    const fits = (down - above - label - SHOW_LIST) / TALL;
    middle.width = between(Math.min(room / 5, fits), NARROWEST + 4, width);
  }
  middle.y = above + (middle.width * TALL) / 2;
  const below = above + middle.width * TALL;
  const list = below + label + 6;
  return {
    face,
    named,
    top: { x, y: 6 + face / 2, width: face * 0.7, room },
    /** The height of the others' row. */
    seats,
    /** The middles of the labels above and below the middle row. */
    tag: above - label / 2 - 2,
    middle,
    caption: below + label / 2 + 2,
    bottom: { x, y: down - foot - air * 0.3 - (width * TALL) / 2, width, room },
    list: { top: list, width: across, height: down - list },
  };
}
