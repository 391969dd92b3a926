/** The frame: the bar of four places, and the screen that the address names. */

import "./guard.js";
import "./preferences.js";
import { PAGES, placeOfReport } from "./addresses.js";
import { get, missingPerson, sentence } from "./api.js";
import { byId, el, forgetGame, gameOnTable } from "./dom.js";
import { listen, setTitle } from "./friends.js";
import { button, empty, icon, notice, page } from "./kit/kit.js";
import { dismissToast } from "./kit/toast.js";
import { follow, returnTo } from "./navigation.js";
import * as person from "./person.js";
import { sitAgainAfterFirstUse } from "./table/sit.js";
import { screenChanged, waitingStrip } from "./waiting.js";

/** @import { Place } from "./addresses.js" */
/** @typedef {(() => void) | void} Leave */

/** @type {[Place, string, string][]} */
const PLACES = [
  ["play", "Play", "#/"],
  ["learn", "Learn", "#/learn"],
  ["people", "People", "#/people"],
  ["me", "Me", "#/me"],
];
/** These work before anyone has said who they are. */
const FOR_ANYONE = ["data", "me/", "join", "players"];
/** A browser does not fetch again a script that it once failed to get. */
const NOT_LOADED = "That page did not open. Check that Crib is running, and then reload this page.";

let visit = new AbortController();

/** @param {string} hash */
function parse(hash) {
  const [, name = "", argument, query] = /^#\/([^/?]*)\/?([^?]+)?(\?.*)?/.exec(hash) ?? [];
  const key = argument && `${name}/` in PAGES ? `${name}/` : name;
  return { key, argument, query: new URLSearchParams(query) };
}

/** @param {Place} [lit] */
function drawBar(lit) {
  for (const link of byId("places").querySelectorAll("a"))
    link.setAttribute("aria-current", link.dataset.place === lit ? "page" : "false");
}

/** @returns {never} */
function notLoaded() {
  throw new Error(NOT_LOADED);
}

/** @param {boolean} atTable */
function showTable(atTable) {
  document.body.classList.toggle("at-table", atTable);
  byId("table").hidden = !atTable;
  byId("frame").hidden = atTable;
}

/** @param {AbortSignal} left @returns {Promise<Leave>} */
async function openTable(left) {
  dismissToast();
  const table = await import("./table/table.js").catch(notLoaded);
  if (left.aborted) return;
  return table.show(gameOnTable());
}

/** @param {HTMLElement} root @param {ReturnType<typeof parse>} address @returns {Promise<Leave>} */
async function openPage(root, { key, argument, query }) {
  const [place, file] = (Object.hasOwn(PAGES, key) && PAGES[key]) || [];
  drawBar(key === "report" ? placeOfReport(argument ?? "") : place);
  if (!file) {
    const words = { title: "There is no such page", line: "The link may be old, or cut short." };
    const home = button("Go to Play", "#/", { kind: "primary" });
    return root.append(page({ title: "Not found" }, empty(words, home)));
  }
  root.classList.add(`page-${file}`);
  const { show } = await import(`./pages/${file}.js`).catch(notLoaded);
  if (root.isConnected) return show(root, argument && decodeURIComponent(argument), query);
}

/** Name the tab after the page, and have a screen reader begin at its heading. @param {HTMLElement} root */
function introduce(root) {
  const heading = root.querySelector("h1");
  if (!heading) return;
  setTitle(heading.textContent === "Crib" ? "Crib" : `${heading.textContent} · Crib`);
  if (document.activeElement !== root) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** Take the person whom Crib suggests, if any. @returns Whether it must ask who is playing. */
async function findPerson() {
  const found = await get("/api/who").catch(() => null);
  if (!found || person.id()) return false;
  if (found.person) person.become(found.person.id);
  return !found.person && (found.anyone || person.whyGone() !== "");
}

/** @param {import("./navigation.js").Spot} [spot] How the page was left, if this is a return. */
async function route(spot) {
  visit.abort();
  visit = new AbortController();
  const [address, left] = [parse(location.hash), visit.signal];
  const mustAsk = !person.id() && (await findPerson());
  if (left.aborted) return;
  if (mustAsk && !FOR_ANYONE.includes(address.key)) address.key = "who";
  const atTable = address.key === "game";
  const root = el("div", { class: "page", tabindex: -1 });
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("pages").replaceChildren(...(atTable ? [] : [root]));
  showTable(atTable);
  gameOnTable(); // It is remembered even if the table is left before it is drawn.
  root.focus();
  scrollTo(0, 0);
  setTitle("Crib");
  listen();
  screenChanged();
  try {
    const leave = await (atTable ? openTable(left) : openPage(root, address));
    if (left.aborted) return leave?.();
    left.addEventListener("abort", () => leave?.());
  } catch (error) {
    if (left.aborted) return;
    const title = root.querySelector("h1")?.textContent ?? "That did not work";
    root.replaceChildren(page({ title, back: "#/" }, notice(sentence(error), "bad")));
    byId("pages").replaceChildren(root);
    showTable(false);
  }
  introduce(root);
  if (spot) returnTo(spot);
}

for (const [place, label, href] of PLACES)
  byId("places").append(el("a", { href, "data-place": place }, el("span", {}, icon(place)), label));
byId("offline").after(waitingStrip());
missingPerson.isHarmless = () => FOR_ANYONE.includes(parse(location.hash).key);
missingPerson.onGone = () => {
  forgetGame();
  if (!missingPerson.isHarmless() && !sitAgainAfterFirstUse()) void route();
};
missingPerson.ask = async () => (await import("./pages/parts/who.js")).askWho("named");
follow(route);
