/** What the others at a table by link have said and done, each thing told once. */

import { post } from "../api.js";
import { announce } from "../dom.js";

/** @import { ByLink, HeardRemark, LogLine, TableView } from "#answers" */
/** @import { Scene } from "./scene.js" */

/** @param {HeardRemark} remark */
const spoken = ({ name, text }) => `${name}: “${text}”`;

/** @param {string} text @param {LogLine["kind"]} kind @returns {LogLine} */
const logLine = (text, kind) => ({ text, kind, colour: 0, score: "" });

export class Hearing {
  #scene;
  #notify;
  /** The number of the last remark that was told, once the table has been seen. @type {number | undefined} */
  #latest;
  /** @type {ByLink | undefined} */
  #link;

  /** @param {Scene} scene @param {(words: string) => void} notify */
  constructor(scene, notify) {
    this.#scene = scene;
    this.#notify = notify;
  }

  /** Tell whatever is new in a view. If it is afresh, its log must be in the scene. @param {TableView} view */
  hear({ game, link, afresh, seat }) {
    if (!link) return;
    const [{ log }, latest, before] = [this.#scene, this.#latest, this.#link];
    const added = link.remarks.filter((remark) => remark.number > (latest ?? 0));
    this.#latest = Math.max(latest ?? 0, link.remarks.at(-1)?.number ?? 0);
    this.#link = link;
    if (afresh) {
      for (const remark of [...link.remarks].reverse())
        log.splice(remark.line ?? log.length, 0, logLine(spoken(remark), "remark"));
      log.push(...link.departures.map((words) => logLine(words, "plain")));
    } else log.push(...added.map((remark) => logLine(spoken(remark), "remark")));
    this.#show(latest === undefined ? added.filter(({ waiting }) => waiting) : added, seat);
    if (!link.news || link.news === before?.news) return;
    if (!this.#scene.frame.result.startsWith(link.news)) this.#notify(link.news);
    // Play need not tell it again.
    post("/api/tables/news-read", { table: game }).catch(() => {});
  }

  /** The last comes from its speaker's face, and any before it are notices. @param {HeardRemark[]} remarks @param {number} own */
  #show(remarks, own) {
    for (const remark of remarks.slice(-3)) {
      if (remark.seat === own || remark !== remarks.at(-1)) this.#notify(spoken(remark));
      else {
        this.#scene.remark = { seat: remark.seat, text: remark.text };
        announce(spoken(remark));
      }
    }
  }
}
