/** The log: every move and every point, in words. */

import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { tint } from "./scene.js";
import { withPips } from "./words.js";

/** @import { LogLine } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** Points are written in their peg's colour. @param {LogLine} line */
function logLine(line) {
  const text = line.kind === "remark" ? line.text : withPips(line.text);
  return el("p", { class: `log-${line.kind} ${tint(line)}` }, text);
}

/** @param {Scene} scene */
export function showLog(scene) {
  const lines = scene.log.map(logLine);
  const body = lines.length ? el("div", { class: "log" }, lines) : "Nothing has happened yet.";
  void ask("The log", [body]);
  lines.at(-1)?.scrollIntoView();
}

/** The log as it stays open beside a wide table. */
export class SideLog {
  lines = el("div", { class: "log", role: "region", "aria-label": "The log", tabindex: 0 });
  node = el("div", { class: "side" }, this.lines);
  /** The log that is drawn, and how much of it. @type {[LogLine[], number]} */
  #drawn = [[], 0];

  constructor() {
    new ResizeObserver(() => this.#scrollToEnd()).observe(this.lines);
  }

  /** @param {Scene} scene */
  draw({ log, view }) {
    const known = this.#drawn[0] === log ? this.#drawn[1] : 0;
    if (!known) this.lines.replaceChildren(...view.about.occasion.map((line) => el("p", {}, line)));
    this.lines.append(...log.slice(known).map(logLine));
    if (known < log.length) this.#scrollToEnd();
    this.#drawn = [log, log.length];
  }

  #scrollToEnd() {
    this.lines.scrollTop = this.lines.scrollHeight;
  }
}
