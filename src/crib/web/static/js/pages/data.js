/** The player's data: where it is, and taking it elsewhere. A guest's private link leads here. */

import { post } from "../api.js";
import { device } from "../device.js";
import { el, forgetGame } from "../dom.js";
import { listenAfresh, tables } from "../friends.js";
import { button, buttons, card, note, notice, section } from "../kit/kit.js";
import { island, mount } from "../kit/mount.js";
import { readdress } from "../navigation.js";
import * as person from "../person.js";
import { adding, backingUp, loadBackups, undoing } from "./parts/backups.js";
import { linkView } from "./parts/link.js";
import { confirmed } from "./parts/put-right.js";
import { redraw, whose } from "./parts/who.js";

/**
 * @typedef {object} State
 * @property {import("./parts/backups.js").Kept | null} kept None until a host's visitor gives a name.
 * @property {{place: string, words: string} | null} news
 * @property {boolean} guest
 * @property {HTMLElement | null} where Where it is kept or, with nothing kept, a way to give a name.
 * @property {HTMLElement | null} link A guest's private one, once it is made.
 * @property {string | null} parting What to say once this browser is somebody else's, or nobody's.
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** @param {"/api/guest/enter" | "/api/guest/remove"} path @param {object} body @returns The `parting`, if it was agreed. */
async function become(path, body) {
  const done = await confirmed(path, body);
  if (!done) return null;
  readdress("#/data");
  forgetGame();
  person.forget();
  listenAfresh();
  return done.lines.join(" ");
}

/** @param {View} view */
function guestsOwn(view) {
  const make = async () => ({
    link: island(linkView("Your private link", await post("/api/guest/link"))),
  });
  const remove = async () => ({ parting: await become("/api/guest/remove", {}) });
  return [
    section(
      "Another device",
      card(
        el(
          "p",
          {},
          "Open your private link there, and your games and career come with you. Keep it somewhere safe: it is also the only way back if this browser forgets you.",
        ),
        note("Whoever has it can play as you. Making a new one stops the last from working."),
        view.state.link ??
          button("Make my private link", () => view.act(make, "link"), { icon: "link" }),
        view.problem("link"),
      ),
    ),
    section(
      "Leaving",
      buttons(
        button("Export your games", "#/games"),
        button("Remove my data", () => view.act(remove, "remove"), { kind: "danger" }),
      ),
      view.problem("remove"),
    ),
  ];
}

/** @param {State} state @param {View} view */
function draw({ parting, kept, guest, where }, view) {
  if (parting) return [notice(parting, "good"), button("Go on", "#/", { kind: "primary" })];
  if (!kept)
    return [
      note("Nothing is kept for you until you give a name. You can then add a backup here."),
      where,
    ];
  const backups = [backingUp(kept, view, guest), adding(view, guest), undoing(kept, view)];
  return [...backups, ...(guest ? guestsOwn(view) : [where])];
}

/** @param {HTMLElement} root @param {string} [key] From a private link. */
export function show(root, key) {
  /** @returns {Promise<State>} */
  async function load() {
    const nothing = {
      kept: null,
      news: null,
      guest: false,
      where: null,
      link: null,
      parting: null,
    };
    const parting = key && (await become("/api/guest/enter", { key: key.replace(/[^\w-].*/, "") }));
    if (parting) return { ...nothing, parting };
    const { guest, needs_host, listening } = await tables();
    if (!guest && !needs_host && !listening)
      return { ...nothing, where: await whose((name) => `You are ${name}.`, redraw) };
    const where = island(await device.whereItIs());
    return { ...nothing, guest: Boolean(guest), kept: await loadBackups(), where };
  }
  return mount(root, { title: "Your data", back: "#/me", load, draw });
}
