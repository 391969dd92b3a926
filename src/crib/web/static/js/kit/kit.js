/**
 * The components that every page is made of. Each is a function that returns an element, and keeps
 * no state. mount.js shows a whole page. The styles are in css/kit.css, and the scales in base.css.
 *
 *     section("Your games", list([row({ lead: face("club", "computer"), title, line, href })]))
 *     figures([figure("58%", "Games won"), figure("4.2", "Average crib")])
 *     buttons(button("New game", start, { kind: "primary", big: true }), button("Rules", "#/rules"))
 *
 * A page, a section, a card, a form and a fold each put even gaps between their children, so a
 * page needs no margins of its own. Children that are false, null or "" are left out.
 * Use one primary button on a screen. To go somewhere, use a row rather than a button.
 */

import { el } from "../dom.js";
import { icon } from "./icons.js";

export { icon };

/** @import { Attributes, Child } from "../dom.js" */
/** @import { IconName } from "./icons.js" */
/** @typedef {(Child | Child[])[]} Children */
/** An address to go to, or something to do. @typedef {string | ((event: MouseEvent) => unknown)} Action */

/** A link or a button. With no action, it submits its form. @param {Action | null} action @param {Attributes} attributes @param {Children} children */
function control(action, attributes, ...children) {
  if (typeof action === "string") return el("a", { href: action, ...attributes }, ...children);
  const does = { type: action ? "button" : "submit", onclick: action };
  return el("button", { ...does, ...attributes }, ...children);
}

/** @param {(string | false | undefined)[]} names */
const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * A whole page. `mount` makes it for you. Its arrow returns to wherever the player came from, or
 * to `back` if they came straight here.
 * @param {{title: string, back?: string, wide?: boolean, lead?: Child, aside?: Child}} head
 * @param {Children} children
 */
export function page({ title, back, wide, lead, aside }, ...children) {
  const arrow = back && iconButton("back", "Back", back, { "data-back": true });
  const heading = el("h1", { tabindex: -1 }, title);
  const head = el("header", { class: "screen-head" }, arrow, lead, heading, aside);
  return el("div", { class: classes("screen stack", wide && "wide") }, head, ...children);
}

/** @param {string} heading @param {Children} children */
export function section(heading, ...children) {
  const named = { class: "section stack", "data-key": heading };
  return el("section", named, el("h2", {}, heading), ...children);
}

/** A raised sheet of paper. @param {Children} children */
export function card(...children) {
  return el("div", { class: "sheet stack" }, ...children);
}

/** Its children side by side on a wide screen, and one under another on a phone. @param {Children} children */
export function columns(...children) {
  return el("div", { class: "columns" }, ...children);
}

/** Its children one under another. @param {Children} children */
export function stack(...children) {
  return el("div", { class: "stack" }, ...children);
}

/** Words of less importance. @param {Children} words */
export function note(...words) {
  return el("p", { class: "muted" }, ...words);
}

/** Rows on one sheet. @param {(Element | false | null | undefined)[]} rows */
export function list(rows) {
  const item = (/** @type {Element} */ each) =>
    el("li", { "data-key": each.getAttribute("data-key") }, each);
  const items = rows.map((each) => each && item(each));
  return el("ul", { class: "list" }, items);
}

/**
 * A line of a `list`. With `href` or `onclick` it is one tap target, and has a chevron.
 * @param {object} parts
 * @param {Child | Child[]} parts.title
 * @param {Child | Child[]} [parts.line] One line under the title.
 * @param {IconName} [parts.icon]
 * @param {Child} [parts.lead] A face or a picture, in place of an icon.
 * @param {Child | Child[]} [parts.end] A figure or a `badge`; or buttons, if the row itself does nothing.
 * @param {string} [parts.href]
 * @param {(event: MouseEvent) => unknown} [parts.onclick]
 * @param {boolean} [parts.danger]
 * @param {string | number} [parts.key] What tells it from the others, if rows come and go.
 */
export function row({ title, line, icon: name, lead, end, href, onclick, danger, key }) {
  const action = href ?? onclick;
  const parts = [
    name ? el("span", { class: "list-icon" }, icon(name)) : lead,
    el(
      "span",
      { class: "list-words" },
      el("strong", {}, title),
      " ",
      line && el("small", {}, line),
    ),
    end && el("span", { class: "list-end" }, end),
  ];
  const attributes = { class: classes("list-row", danger && "danger"), "data-key": key };
  return action ? control(action, attributes, parts, icon("next")) : el("div", attributes, parts);
}

/** A word or two of status. @param {Child} words @param {"good" | "gold" | "bad"} [tone] */
export function badge(words, tone) {
  return el("span", { class: classes("badge", tone) }, words);
}

/**
 * @param {Child} label
 * @param {Action | null} action With none, it submits its form.
 * @param {{kind?: "primary" | "danger" | "quiet", big?: boolean, icon?: IconName} & Attributes} [more]
 */
export function button(label, action, { kind, big, icon: name, ...more } = {}) {
  const look = { class: classes("button", kind, big && "big"), ...more };
  return control(action, look, name && icon(name), label);
}

/** @param {IconName} name @param {string} label For a screen reader. @param {Action} action @param {Attributes} [more] */
export function iconButton(name, label, action, more = {}) {
  return control(action, { class: "icon-button", "aria-label": label, ...more }, icon(name));
}

/** Buttons side by side, which wrap. @param {Children} children */
export function buttons(...children) {
  return el("div", { class: "buttons" }, ...children);
}

/**
 * One choice among a few. They sit side by side, unless they have lines or faces.
 * @template {string | number} Value
 * @param {object} parts
 * @param {string} parts.label Unlike any other on the page.
 * @param {{value: Value, label: Child, line?: Child, lead?: Child, disabled?: boolean}[]} parts.options
 * @param {Value | null | undefined} parts.value
 * @param {(value: Value) => unknown} parts.change
 * @param {boolean} [parts.unlabelled] Whether the label is only for a screen reader.
 */
export function choice({ label, options, value, change, unlabelled }) {
  const drawn = options.map((option) => {
    const { lead, line, disabled } = option;
    const state = { checked: option.value === value, onchange: () => change(option.value) };
    const radio = { type: "radio", name: label, value: option.value, disabled, ...state };
    const words = el(
      "span",
      {},
      el("strong", {}, option.label),
      " ",
      line && el("small", {}, line),
    );
    return el("label", {}, lead, words, el("input", radio));
  });
  const tall = options.some(({ line, lead }) => line || lead);
  return el(
    "fieldset",
    { class: classes("one-of", tall ? "as-rows" : "as-segments"), "data-key": label },
    el("legend", { class: unlabelled ? "unseen" : null }, label),
    el("div", {}, drawn),
  );
}

/**
 * Something to type, or with `options` to pick from a long list. The rest are the input's attributes.
 * @param {{label: string, value: string, change: (value: string) => unknown, line?: string, lines?: number,
 *   options?: {value: string, label: string}[], [attribute: string]: unknown}} parts `lines` makes it tall.
 */
export function field({ label, value, change, line, lines, options, ...more }) {
  const hear = (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.value);
  const rest = /** @type {Attributes} */ ({ autocomplete: "off", ...more });
  let input;
  if (options) {
    const drawn = options.map((each) => el("option", { value: each.value }, each.label));
    input = el("select", { onchange: hear, ...rest }, drawn);
    input.value = value;
  } else if (lines) input = el("textarea", { rows: lines, oninput: hear, ...rest }, value);
  else input = el("input", { value, oninput: hear, ...rest });
  const named = { class: "entry", "data-key": label };
  return el("label", named, el("strong", {}, label), input, line && el("small", {}, line));
}

/** A button that asks for a file. @param {string} label @param {(file: File) => unknown} chosen */
export function filePicker(label, chosen) {
  async function onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
    const file = target.files?.[0];
    if (file) await chosen(file);
    target.value = "";
  }
  const input = el("input", { type: "file", class: "unseen", onchange });
  return el("label", { class: "button file-picker" }, label, input);
}

/** A form that stays on the page. @param {() => unknown} submit @param {Children} children */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return el("form", { class: "stack", onsubmit }, ...children);
}

/** A large figure, for `figures`. @param {Child} value @param {Child} label @param {Child} [line] */
export function figure(value, label, line) {
  const parts = [
    el("strong", {}, value),
    " ",
    el("span", {}, label),
    " ",
    line && el("small", {}, line),
  ];
  return el("li", { class: "big-figure" }, parts);
}

/** @param {Child[]} all */
export function figures(all) {
  return el("ul", { class: "big-figures" }, all);
}

/** What most players can do without, such as codes and intervals. @param {string} summary @param {Children} children */
export function fold(summary, ...children) {
  const head = el("summary", {}, el("span", {}, summary), icon("down"));
  return el("details", { class: "folded", "data-key": summary }, head, stack(...children));
}

/** Something to take note of. A screen reader says a bad one at once. @param {Child | Child[]} words @param {"info" | "good" | "gold" | "bad"} [tone] */
export function notice(words, tone = "info") {
  const sign = /** @type {const} */ ({ info: "info", good: "tick", gold: "star", bad: "warning" });
  const attributes = { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" };
  return el("div", { ...attributes, "data-key": tone }, icon(sign[tone]), el("div", {}, words));
}

/**
 * What stands where there is nothing yet, and says how to begin.
 * @param {{icon?: IconName, lead?: Child, title: string, line: string}} parts @param {Children} actions
 */
export function empty({ icon: name = "play", lead, title, line }, ...actions) {
  const picture = lead ?? el("span", { class: "list-icon" }, icon(name));
  const words = [el("h2", {}, title), note(line)];
  return el("div", { class: "empty-state sheet stack" }, picture, words, ...actions);
}

/** Three pegs that appear only if the wait is long. @param {"loading" | "working"} kind "working" floats over the page. */
export function spinner(kind) {
  const pegs = [el("i"), el("i"), el("i")];
  return el("div", { class: `spinner ${kind}`, role: "img", "aria-label": "Please wait" }, pegs);
}
