/** How safe the player's data is on this device, in words: at the table, and under Your data. */

import { device } from "../device.js";
import { ask } from "../dialog.js";
import { byId, el } from "../dom.js";
import { button, card, note, section } from "../kit/kit.js";
import { tell } from "../table/sit.js";
import { takeUpdate, worksOffline } from "./installing.js";
import { reloadWhenSafe } from "./reloading.js";

const NOT_STORED = "This browser lets Crib store nothing. Closing this page loses your games.";
const HOW_TO_STORE =
  "To keep your games, back up now. Then allow this site to store data in the browser’s settings, and open Crib again. If you had games here before, Crib has not touched them, and opening it again may bring them back.";
const NOT_PROMISED =
  "Your games are saved, but this browser has not promised to keep them. Add Crib to your home screen, and back up now and then under Your data.";
const PROMISED = "This browser has promised to keep your games, unless you clear its data.";
const ONLINE_ONLY =
  "This browser does not have a whole copy of Crib, so starting it needs the network.";
const UPDATE = "A new Crib is ready.";
const PUT_OFF = "Finish what you are typing. The new Crib starts when you go to another page.";
const HOW_TO_ADD =
  "To put Crib on your home screen: on an iPhone or iPad, tap Share and then Add to Home Screen. Elsewhere, look in the browser’s menu for Install or Add to Home screen. On an iPhone or iPad the new icon starts empty, so back up here and add the backup there.";

let asked = false;

/** Put words above the table and every page, to stay. @param {string} words */
function banner(words) {
  byId("table").before(el("p", { class: "banner", role: "alert" }, words));
}

/** @param {boolean} stores Whether the browser stores anything. */
export function started(stores) {
  device.stores = stores;
  if (!stores) banner(NOT_STORED);
  else void worksOffline().then((whole) => whole || tell(ONLINE_ONLY));
}

/** Whether the browser has promised to keep what it stores. */
export const isPromised = async () =>
  Boolean(await navigator.storage?.persisted().catch(() => false));

/** Firefox puts the question to the player, so it waits until there is a game to keep. */
export async function askToKeep() {
  if (asked || !device.stores) return;
  asked = true;
  if (await navigator.storage?.persist().catch(() => false)) return;
  try {
    if (!localStorage.getItem("crib.warned")) tell(NOT_PROMISED);
    localStorage.setItem("crib.warned", "yes");
  } catch {}
}

/** The offer stands above every page, and keeps away from the table. */
export function announceUpdate() {
  if (document.querySelector(".update")) return;
  const parts = [el("p", {}, UPDATE), button("Update Crib", takeUpdate)];
  byId("pages").before(el("div", { class: "update", role: "status" }, parts));
}

export function changeOver() {
  if (reloadWhenSafe()) banner(PUT_OFF);
}

async function showLicences() {
  const text = await (await fetch("licences.txt")).text();
  await ask("Licences", [el("div", { class: "licences" }, text)]);
}

export async function whereItIs() {
  const promise = (await isPromised()) ? PROMISED : NOT_PROMISED.replace(" under Your data", "");
  const offline = el("p", {}, "Checking the copy of Crib on this device…");
  void worksOffline().then((whole) => {
    offline.textContent = whole ? "It works with no network." : ONLINE_ONLY;
  });
  return section(
    "On this device",
    card(
      el("p", {}, "Crib runs in this browser, and sends nothing anywhere."),
      el("p", {}, device.stores ? promise : HOW_TO_STORE),
      offline,
      !matchMedia("(display-mode: standalone)").matches && note(HOW_TO_ADD),
      button("Licences", showLicences),
    ),
  );
}
