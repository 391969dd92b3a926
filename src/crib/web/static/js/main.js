/** The frame: the menu, and the screen that the address names, as "#/page/argument?query". */

import "./guard.js";
import "./preferences.js";
import { get, missingPerson, sentence } from "./api.js";
import { device } from "./device.js";
import { ask } from "./dialog.js";
import { byId, el, gameOnTable } from "./dom.js";
import { listen, setTitle } from "./friends.js";
import { link } from "./pages/parts/widgets.js";
import * as person from "./person.js";
import { sitAgainAfterFirstUse } from "./table/sit.js";
import * as table from "./table/table.js";

const MENU = new Map([
  ["new", "New game"],
  ["friends", "Play a friend"],
  ["review", "Review"],
  ["practice", "Practice"],
  ["analyser", "Toss analyser"],
  ["games", "Past games"],
  ["add", "Add a game"],
  ["remarks", "Remarks"],
  ["players", "Players"],
  ["settings", "Settings"],
  ["me", "Your data"],
]);
const PAGES = new Map([
  ...MENU,
  ["replay", "Replay or share"],
  ["report", "Report"],
  ["invite", "Invitation"],
  ["join", "Invitation"],
]);
/** These work before anyone has said who they are. */
const FOR_ANYONE = ["me", "join", "players"];
/** A browser does not fetch again a script that it once failed to get. */
const NOT_LOADED = "That page did not open. Check that Crib is running, and then reload this page.";

const back = /** @type {HTMLAnchorElement} */ (byId("back"));
/** @type {(() => void) | void} */
let cleanUp;
let routed = 0;

/** @param {string} hash */
function parse(hash) {
  const [, name = "", argument, query] = /^#\/([^/?]*)\/?([^?]+)?(\?.*)?/.exec(hash) ?? [];
  return { name, argument, query: new URLSearchParams(query) };
}

/** @param {string} title @param {ReturnType<typeof parse>} address */
async function openPage(title, { name, argument, query }) {
  const root = el("div", { class: `page page-${name}`, tabindex: -1 });
  byId("pages").append(root);
  root.focus();
  try {
    const page = await import(`./pages/${name}.js`).catch(() => {
      throw new Error(NOT_LOADED);
    });
    const leave = await page.show(root, argument && decodeURIComponent(argument), query);
    if (root.isConnected) cleanUp = leave;
    else leave?.();
  } catch (error) {
    root.replaceChildren(
      root.querySelector("h1") ?? el("h1", {}, title),
      el("p", { class: "error", role: "alert" }, sentence(error)),
    );
  }
  const heading = root.querySelector("h1");
  if (heading && document.activeElement === root) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/** Take the person whom Crib suggests, if any. @returns Whether it must ask who is playing. */
async function findPerson() {
  const found = await get("/api/who").catch(() => null);
  if (!found || person.id()) return false;
  if (found.person) person.become(found.person.id);
  return !found.person && (found.anyone || person.whyGone() !== "");
}

/** @param {HashChangeEvent} [change] */
async function route(change) {
  const turn = ++routed;
  const left = change?.oldURL ? new URL(change.oldURL).hash : null;
  if (left !== null && !PAGES.has(parse(left).name)) back.href = left || "#/";
  const mustAsk = !person.id() && (await findPerson());
  if (turn !== routed) return;
  const address = parse(location.hash);
  let title = PAGES.get(address.name);
  if (mustAsk && !FOR_ANYONE.includes(address.name))
    [address.name, title] = ["who", "Who is playing?"];
  cleanUp?.();
  cleanUp = undefined;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("pages").replaceChildren();
  // With no game to go back to, the table would only lead here again.
  back.hidden = !title || (["new", "join", "who"].includes(address.name) && back.hash === "#/");
  byId("table").hidden = byId("tools").hidden = Boolean(title);
  setTitle(title ? `${title} · Crib` : "Crib");
  listen();
  if (title) void openPage(title, address);
  else cleanUp = table.show(gameOnTable());
  scrollTo(0, 0);
}

/** The menu opens at once, and the reports join it when the server has listed them. */
async function openMenu() {
  const [here, game] = [byId("table").hidden ? [] : table.menu(), gameOnTable()];
  const pages = [...MENU].map(([name, title]) => link(title, `#/${name}`));
  const reports = el("nav", { class: "menu", "aria-label": "Reports" });
  void ask("Menu", [
    el("nav", { class: "menu", "aria-label": "Pages" }, device.menu(), pages),
    here.length > 0 && el("div", { class: "menu" }, here),
    reports,
  ]);
  const listed = await get("/api/reports");
  for (const [name, { title, purpose }] of Object.entries(listed))
    reports.append(
      link(title, `#/report/${name}${game ? `?game=${game}` : ""}`, { title: purpose }),
    );
}

missingPerson.isHarmless = () => FOR_ANYONE.includes(parse(location.hash).name);
missingPerson.onGone = () => {
  back.href = "#/";
  if (!missingPerson.isHarmless() && !sitAgainAfterFirstUse()) void route();
};
missingPerson.ask = async () => (await import("./pages/parts/who.js")).askWho();
byId("open-menu").addEventListener("click", openMenu);
addEventListener("hashchange", route);
void route();
