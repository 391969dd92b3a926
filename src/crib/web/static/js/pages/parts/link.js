/** A link to pass on, and the games that came of such links. */

import { el } from "../../dom.js";
import { button, field, link, Status } from "./widgets.js";

/** @import { Listed } from "#answers" */

/** @param {string} label @param {{link: string, qr: string}} made @param {string} [text] To go with it in a message. */
export function linkView(label, { link: url, qr }, text) {
  const status = new Status();
  const box = el("input", { readonly: true, value: url });
  box.addEventListener("focus", () => box.select());
  const copy = () =>
    status.run(async () => {
      box.select();
      // Only a page that came by HTTPS has a clipboard.
      if (navigator.clipboard) await navigator.clipboard.writeText(url);
      else document.execCommand("copy");
      return "Copied. Paste it into a message.";
    });
  const share = () => navigator.share({ text, url }).catch(() => {});
  const buttons = [
    "share" in navigator && button("Send it", share, { class: "primary" }),
    button("Copy it", copy),
  ];
  const code = el("img", { class: "qr", src: qr, alt: "The link, as a square code for a camera" });
  return el(
    "div",
    { class: "link" },
    field(label, box),
    el("p", { class: "row" }, buttons),
    status.node,
    code,
  );
}

/** @param {Listed[]} tables */
export function tablesView(tables) {
  const rows = tables.map(({ game, company, words, yours, over }) => {
    const named = { "aria-label": `Open game ${game}`, class: yours ? "button primary" : "button" };
    const about = el("div", {}, el("bdi", {}, company), el("small", {}, words));
    return el(
      "div",
      { class: "unfinished" },
      about,
      link(over && !yours ? "Look" : "Open", `#/game/${game}`, named),
    );
  });
  return rows.length
    ? [el("section", { class: "panel", "aria-label": "Games with friends" }, rows)]
    : [];
}
