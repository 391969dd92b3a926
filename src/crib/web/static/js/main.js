/** The frame: the menu, and the screen that the address names. "#/review/3" is a page and its argument. */

import "./preferences.js";
import { sentence } from "./api.js";
import { ask } from "./dialog.js";
import { byId, el } from "./dom.js";
import * as table from "./table/table.js";

const PAGES = new Map([
  ["next", "Next game"],
  ["replay", "Replay or share"],
  ["career", "Career"],
  ["review", "Review"],
  ["scouting", "Your habits"],
  ["practice", "Practice"],
  ["analyser", "Toss analyser"],
  ["games", "Past games"],
  ["remarks", "Remarks"],
  ["fairness", "Fair deal?"],
  ["rules", "Rules"],
  ["settings", "Settings"],
]);

/** @type {(() => void) | void} */
let cleanUp;

/** @param {string} name @param {string} title @param {string | undefined} argument */
async function openPage(name, title, argument) {
  const root = el("div", { class: `page page-${name}`, tabindex: -1 });
  byId("pages").append(root);
  root.focus();
  try {
    const page = await import(`./pages/${name}.js`);
    const leave = await page.show(root, argument && decodeURIComponent(argument));
    if (root.isConnected) cleanUp = leave;
    else leave?.();
  } catch (error) {
    root.replaceChildren(
      el("h1", {}, title),
      el("p", { class: "error", role: "alert" }, sentence(error)),
    );
  }
  const heading = root.querySelector("h1");
  if (heading && document.activeElement === root) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

function route() {
  const [, name = "", argument] = /^#\/([^/]*)(?:\/(.+))?/.exec(location.hash) ?? [];
  const title = PAGES.get(name);
  cleanUp?.();
  cleanUp = undefined;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("pages").replaceChildren();
  byId("back").hidden = !title;
  byId("table").hidden = byId("tools").hidden = Boolean(title);
  document.title = title ? `${title} · Crib` : "Crib";
  if (title) void openPage(name, title, argument);
  else cleanUp = table.show();
  scrollTo(0, 0);
}

function openMenu() {
  const links = [...PAGES].map(([name, title]) =>
    el("a", { class: "button", href: `#/${name}` }, title),
  );
  const here = byId("table").hidden ? [] : table.menu();
  void ask("Menu", [
    el("nav", { class: "menu", "aria-label": "Pages" }, links),
    here.length > 0 && el("div", { class: "menu" }, here),
  ]);
}

byId("open-menu").addEventListener("click", openMenu);
addEventListener("hashchange", route);
route();
