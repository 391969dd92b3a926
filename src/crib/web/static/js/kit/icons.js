/** Line icons, in the colour and at the size of their text: `icon("play")`. To add one, draw it 24 by 24. */

import { svg } from "../dom.js";

/** @param {number} x @param {number} y @param {number} r */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  play: "M11 3h8a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M6 6l-2 .6A2 2 0 0 0 2.6 9l3 11A2 2 0 0 0 8 21.5M15 8l2.2 3-2.2 3-2.2-3z",
  learn: "M12 6c-2-1.7-5-2-9-2v14c4 0 7 .3 9 2 2-1.7 5-2 9-2V4c-4 0-7 .3-9 2v14",
  people: `${ring(9, 8, 3.5)}M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 14.5a6.5 6.5 0 0 1 3 5.5`,
  me: `${ring(12, 8, 4)}M4.5 21a7.5 7 0 0 1 15 0`,
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  plus: "M12 5v14M5 12h14",
  tick: "M4 13l5 5L20 7",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  info: `${ring(12, 12, 9)}M12 11v6M12 7.5v.1`,
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  target: `${ring(12, 12, 9)}${ring(12, 12, 5)}${ring(12, 12, 1)}`,
  calendar: "M4 5h16v16H4zM4 10h16M8 3v4M16 3v4",
  search: `${ring(10.5, 10.5, 6.5)}M15.5 15.5L21 21`,
  chart: "M3 4v16h18M7 15l4-5 3 3 6-7",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  clock: `${ring(12, 12, 9)}M12 7v5l3 3`,
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1 6.3-5.5-3-5.5 3 1-6.3L3 9.7l6.2-.9z",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7a3 2.5 0 0 0 6 0zM19 7l-3 7a3 2.5 0 0 0 6 0z",
  speech: "M4 4h16v12h-9l-5 4v-4H4z",
  link: "M10 14a4 4 0 0 0 6 0l4-4a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-4 4a4 4 0 0 0 6 6l1-1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
  save: "M12 3v12M8 11l4 4 4-4M4 17v4h16v-4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  settings: `M3 7h10M19 7h2M3 17h2M11 17h10${ring(16, 7, 3)}${ring(8, 17, 3)}`,
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  phone: "M7 2h10v20H7zM11 18h2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** A screen reader passes over it, so put words beside it. @param {IconName} name */
export function icon(name) {
  const frame = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", frame, svg("path", { d: PATHS[name] }));
}
