/** What the pages are built from. */

import { sentence } from "../../api.js";
import { announce, el } from "../../dom.js";

/** @typedef {import("../../dom.js").Child} Child */

export const THINKING = "Thinking… The very first time, this can take half a minute.";

/** "large-index" as "Large index". @param {string} word */
export function titled(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("-", " ");
}

/** @param {number} number @param {string} noun */
export function counted(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} share */
export function percent(share, digits = 1) {
  return `${(100 * share).toFixed(digits)}%`;
}

/** With a plus or a true minus, unless it rounds to zero. @param {number} number */
export function signed(number, digits = 1) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}

/** @param {string} heading @param {...(Child | Child[])} children */
export function panel(heading, ...children) {
  return el("section", { class: "panel" }, el("h2", {}, heading), ...children);
}

/** @param {...Child} words */
export function note(...words) {
  return el("p", { class: "muted" }, words);
}

/** @param {string} label @param {() => unknown} onclick @param {import("../../dom.js").Attributes} [more] */
export function button(label, onclick, more = {}) {
  return el("button", { type: "button", onclick, ...more }, label);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** A form that stays on the page. @param {() => unknown} submit @param {...Child} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { class: "fields", onsubmit }, children);
}

/**
 * A table's row, whose first cell is its heading.
 * @param {(Child | Child[])[]} cells
 * @param {string | null} [kind] Its class.
 */
export function row([heading, ...cells], kind = null) {
  const data = cells.map((cell) => el("td", {}, cell));
  return el("tr", { class: kind }, el("th", { scope: "row" }, heading), data);
}

/** @param {string} kind @param {string[]} headings @param {HTMLElement[]} rows */
export function table(kind, headings, rows) {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  return el("table", { class: kind }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
}

/**
 * One choice among a few.
 * @param {string} legend
 * @param {string[]} values
 * @param {string | null} chosen
 * @param {(value: string) => unknown} choose
 * @param {Record<string, string>} [lines] A line on each value.
 */
export function choices(legend, values, chosen, choose, lines = {}) {
  const labels = values.map((value) => {
    const onchange = () => choose(value);
    const input = el("input", {
      type: "radio",
      name: legend,
      value,
      checked: value === chosen,
      onchange,
    });
    const line = lines[value];
    return el("label", {}, input, el("span", {}, titled(value), line && el("small", {}, line)));
  });
  const kind = Object.keys(lines).length ? "choices described" : "choices";
  return el("fieldset", { class: kind }, el("legend", {}, legend), el("div", {}, labels));
}

/** Links to one page at each table. "" stands for them all. @param {string} page @param {string[]} tables @param {string} shown */
export function tableLinks(page, tables, shown) {
  const links = tables.map((name) =>
    el(
      "a",
      {
        class: "button",
        href: `#/${page}/${name}`,
        "aria-current": name === shown ? "page" : null,
      },
      titled(name) || "Every table",
    ),
  );
  return el("nav", { class: "row tables", "aria-label": "Tables" }, links);
}

/** A line that says what is being waited for, or why it failed. */
export class Status {
  node = el("p", { class: "status", role: "status" });
  #busy = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} text */
  say(text, failed = false) {
    this.node.textContent = text;
    this.node.classList.toggle("error", failed);
  }

  /**
   * Do some work unless some is under way, so that a double tap counts once.
   * @param {() => Promise<string | undefined>} work It may return news to show.
   * @param {string} [waiting] What to say if it is slow.
   */
  async run(work, waiting = "") {
    if (this.#busy) return;
    this.#busy = true;
    this.say("");
    const slow = setTimeout(() => waiting && this.say(waiting), 400);
    try {
      this.say((await work()) ?? "");
    } catch (error) {
      this.say(sentence(error), true);
      this.node.scrollIntoView({ block: "nearest" });
    }
    clearTimeout(slow);
    this.#busy = false;
  }

  /** Save a choice after those made before it, so that the last one stands. @param {() => Promise<unknown>} save */
  save(save) {
    this.#queue = this.#queue.then(() =>
      this.run(() => save().then(() => void announce("Saved."))),
    );
  }
}

/**
 * Keys that work anywhere on a page but in a field or a dialog. Returns what switches them off.
 * @param {Record<string, () => unknown>} actions
 */
export function shortcuts(actions) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.toLowerCase()];
    const typing =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
}
