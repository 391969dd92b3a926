/**
 * A rivalry drawn on a canvas, for others to see. Python gives every word and figure.
 *
 * It uses only the device's own fonts, so it needs no network, and looks the same in light and dark.
 */

import { el } from "../../dom.js";

/** @import { RivalryPicture, Trend } from "#answers" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{size: number, room: number, colour: string, serif?: boolean, bold?: boolean, align?: CanvasTextAlign}} Lettering */

const [WIDTH, HEIGHT, MARGIN] = [1080, 1350, 60];
const MIDDLE = WIDTH / 2;
const COLOURS = {
  felt: "#1f6e4b",
  feltEdge: "#0f3f2a",
  cream: "#fbf7ea",
  pale: "#cfe3d4",
  paper: "#fffdf7",
  ink: "#23281f",
  muted: "#595e51",
  line: "#e0d8c4",
  wood: "#c8955a",
  hole: "#5f3d1b",
};
/** Each side's colour, and its middle on the felt and on the sheet. */
const SIDES = /** @type {const} */ ([
  { at: 0, colour: "#1a56ad", x: 290, figureX: 230 },
  { at: 1, colour: "#b0241f", x: WIDTH - 290, figureX: WIDTH - 230 },
]);
const SHEET_TOP = 590;
const ROW = 68;
/** Words shrink to this share of their size before any are cut. */
const SMALLEST = 0.55;

/** @param {Pen} pen @param {Lettering} look @param {number} size */
function useFont(pen, { serif, bold }, size) {
  const style = getComputedStyle(document.documentElement);
  const family = style.getPropertyValue(serif ? "--serif" : "--sans");
  pen.font = `${bold ? 700 : 400} ${size}px ${family}`;
}

/** Split text into what a reader takes for letters, so that no accent or emoji is cut in two. @param {string} text */
function letters(text) {
  if (!("Segmenter" in Intl)) return [...text];
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
}

/**
 * Write one line, made smaller until it fits its room. If it still does not, its middle is left out.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {Lettering} look
 */
function write(pen, text, x, y, look) {
  useFont(pen, look, look.size);
  const scale = Math.min(look.room / pen.measureText(text).width, 1);
  useFont(pen, look, Math.floor(look.size * Math.max(scale, SMALLEST)));
  const all = letters(text);
  let shown = text;
  for (let kept = all.length >> 1; kept > 0 && pen.measureText(shown).width > look.room; kept--)
    shown = `${all.slice(0, kept).join("")}…${all.slice(-kept).join("")}`;
  pen.fillStyle = look.colour;
  pen.textAlign = look.align ?? "center";
  pen.fillText(shown, x, y, look.room);
}

/** Write a name, on two lines if it is long and has a space. @param {Pen} pen @param {string} name @param {number} x @param {number} y */
function writeName(pen, name, x, y) {
  const look = { size: 64, room: 440, colour: COLOURS.cream, serif: true, bold: true };
  useFont(pen, look, 48);
  const fromMiddle = (/** @type {number} */ at) => Math.abs(at - name.length / 2);
  const spaces = [...name.matchAll(/ /g)].map(({ index }) => index);
  const [split] = spaces.sort((one, other) => fromMiddle(one) - fromMiddle(other));
  if (split === undefined || pen.measureText(name).width <= look.room)
    return write(pen, name, x, y, look);
  write(pen, name.slice(0, split), x, y - 44, { ...look, size: 42 });
  write(pen, name.slice(split + 1), x, y + 4, { ...look, size: 42 });
}

/** Fill a box with round corners. Safari 15 has no `roundRect`. @param {Pen} pen @param {string} colour @param {[number, number, number, number]} edges Left, top, right and bottom. @param {number} radius */
function panel(pen, colour, [left, top, right, bottom], radius) {
  pen.beginPath();
  pen.moveTo(left + radius, top);
  pen.arcTo(right, top, right, bottom, radius);
  pen.arcTo(right, bottom, left, bottom, radius);
  pen.arcTo(left, bottom, left, top, radius);
  pen.arcTo(left, top, right, top, radius);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} radius */
function disc(pen, colour, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} left @param {number} right @param {number} y */
function rule(pen, colour, left, right, y) {
  pen.fillStyle = colour;
  pen.fillRect(left, Math.round(y) - 1, right - left, 2);
}

/** A board with a lane for each. The leader's peg is in the last hole, and the other in proportion. @param {Pen} pen @param {RivalryPicture} picture @param {number} top */
function drawBoard(pen, { lead }, top) {
  const holes = 40;
  const { time: games = 1, value: ahead = 0 } = lead.points.at(-1) ?? {};
  const across = (/** @type {number} */ hole) => 112 + hole * 19.1 + Math.floor(hole / 5) * 16;
  panel(pen, COLOURS.hole, [MARGIN, top + 6, WIDTH - MARGIN, top + 88], 22);
  panel(pen, COLOURS.wood, [MARGIN, top, WIDTH - MARGIN, top + 82], 22);
  for (const { at, colour } of SIDES) {
    const y = top + 26 + 30 * at;
    for (let hole = 0; hole < holes; hole++) disc(pen, COLOURS.hole, across(hole), y, 4);
    const share = (games + (at ? -ahead : ahead)) / (games + Math.abs(ahead));
    const x = across(Math.floor(share * (holes - 1)));
    disc(pen, COLOURS.cream, x, y, 14);
    disc(pen, colour, x, y, 11);
  }
}

/** @param {Pen} pen @param {RivalryPicture} picture */
function drawRecord(pen, picture) {
  const felt = pen.createRadialGradient(MIDDLE, 300, 100, MIDDLE, 500, 1000);
  felt.addColorStop(0, COLOURS.felt);
  felt.addColorStop(1, COLOURS.feltEdge);
  pen.fillStyle = felt;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const wide = { room: WIDTH - 2 * MARGIN, colour: COLOURS.cream };
  write(pen, picture.title, MIDDLE, 84, { ...wide, size: 36, colour: COLOURS.pale, serif: true });
  for (const { at, x } of SIDES) {
    writeName(pen, picture.names[at], x, 186);
    write(pen, picture.wins[at], x, 340, { ...wide, size: 144, room: 410, bold: true });
  }
  panel(pen, COLOURS.pale, [MIDDLE - 22, 286, MIDDLE + 22, 294], 4);
  drawBoard(pen, picture, 384);
  write(pen, picture.standing, MIDDLE, 544, { ...wide, size: 46, serif: true, bold: true });
  write(pen, picture.span, MIDDLE, HEIGHT - 38, { ...wide, size: 32 });
}

/** @param {Pen} pen @param {RivalryPicture} picture @returns Where the figures end. */
function drawFigures(pen, { figures }) {
  let y = SHEET_TOP + 14;
  for (const { label, ours, theirs } of figures) {
    write(pen, label, MIDDLE, y + 45, { size: 32, room: 340, colour: COLOURS.ink });
    for (const { at, colour, figureX } of SIDES)
      write(pen, at ? theirs : ours, figureX, y + 49, { size: 44, room: 240, colour, bold: true });
    y += ROW;
    rule(pen, COLOURS.line, MARGIN + 40, WIDTH - MARGIN - 40, y);
  }
  return y;
}

/**
 * The lead, in the colour of whoever had it.
 * @param {Pen} pen @param {Trend} trend @param {[number, number, number, number]} edges
 */
function drawLine(pen, { points, ticks }, [left, top, right, bottom]) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return;
  const [low, high] = [ticks[0]?.value ?? 0, ticks.at(-1)?.value ?? 1];
  const across = (/** @type {number} */ time) => left + ((right - left) * time) / last.time;
  const up = (/** @type {number} */ lead) =>
    bottom - ((bottom - top) * (lead - low)) / (high - low);
  const small = { size: 24, room: 240, colour: COLOURS.muted };
  for (const { value, label } of ticks) {
    rule(pen, value ? COLOURS.line : COLOURS.muted, left, right, up(value));
    const size = label.replace(/^[+-]/, "");
    write(pen, size, left - 14, up(value) + 8, { ...small, room: 76, align: "right" });
  }
  const line = new Path2D();
  for (const { time, value } of points) line.lineTo(across(time), up(value));
  const area = new Path2D(line);
  area.lineTo(right, up(0));
  for (const { at, colour } of SIDES) {
    pen.save();
    pen.beginPath();
    pen.rect(0, at ? up(0) : 0, WIDTH, at ? HEIGHT : up(0));
    pen.clip();
    Object.assign(pen, { fillStyle: `${colour}33`, strokeStyle: colour, lineWidth: 4 });
    pen.lineJoin = "round";
    pen.fill(area);
    pen.stroke(line);
    pen.restore();
  }
  const leader = SIDES[last.value < 0 ? 1 : 0];
  disc(pen, last.value ? leader.colour : COLOURS.muted, right, up(last.value), 9);
  write(pen, first.when, left, bottom + 40, { ...small, align: "left" });
  write(pen, last.when, right, bottom + 40, { ...small, align: "right" });
}

/** @param {Pen} pen @param {RivalryPicture} picture @param {number} top @param {number} bottom */
function drawLead(pen, { lead, ahead }, top, bottom) {
  const [left, right] = [MARGIN + 40, WIDTH - MARGIN - 40];
  const heading = { size: 30, room: 320, colour: COLOURS.ink, serif: true, bold: true };
  write(pen, lead.caption, MIDDLE, top + 54, heading);
  for (const { at, colour } of SIDES) {
    const align = at ? "right" : "left";
    write(pen, ahead[at], at ? right : left, top + 53, { size: 26, room: 260, colour, align });
  }
  drawLine(pen, lead, [left + 64, top + 88, right - 6, bottom - 66]);
}

/** @param {RivalryPicture} picture @returns {HTMLCanvasElement} */
export function drawPicture(picture) {
  const told = { role: "img", "aria-label": picture.description };
  const canvas = el("canvas", { class: "rivalry-picture", width: WIDTH, height: HEIGHT, ...told });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the picture.");
  const bottom = HEIGHT - 96;
  drawRecord(pen, picture);
  panel(pen, COLOURS.paper, [MARGIN, SHEET_TOP, WIDTH - MARGIN, bottom], 32);
  drawLead(pen, picture, drawFigures(pen, picture), bottom);
  return canvas;
}
