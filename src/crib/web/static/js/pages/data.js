/** The player's data: where it is, and taking it elsewhere. A guest's private link leads here. */

import { get, post } from "../api.js";
import { device } from "../device.js";
import { el, forgetGame } from "../dom.js";
import { listenAfresh, tables } from "../friends.js";
import { button, buttons, card, note, notice, section } from "../kit/kit.js";
import { island, mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { readdress, thisVisit } from "../navigation.js";
import * as person from "../person.js";
import { adding, backingUp, loadBackups, undoing } from "./parts/backups.js";
import { agrees, confirmed } from "./parts/put-right.js";
import { privateLinkView } from "./parts/way-back.js";
import { redraw, whose } from "./parts/who.js";

/**
 * @typedef {object} State
 * @property {import("./parts/backups.js").Kept | null} kept None until a host's visitor gives a name.
 * @property {{place: string, words: string} | null} news
 * @property {import("#answers").GuestAccess | null} guest How they stand, if they are a host's guest.
 * @property {HTMLElement | null} where Where it is kept or, with nothing kept, a way to give a name.
 * @property {HTMLElement | null} link A guest's private one, once it is made.
 * @property {string | null} parting What to say once this browser is somebody else's, or nobody's.
 */
/** @typedef {import("../kit/mount.js").View<State>} View */

/** @param {"/api/guest/enter" | "/api/guest/remove"} path @param {object} body @returns The `parting`, if it was agreed. */
async function become(path, body) {
  const visit = thisVisit();
  const done = await confirmed(path, body);
  if (!done) return null;
  if (!visit.isOver()) readdress("#/data");
  forgetGame();
  person.forget();
  listenAfresh();
  return done.lines.join(" ");
}

const REPLACING = {
  title: "Make a new private link?",
  lines: [
    "The one that you have saved will stop working, so keep the new one in its place.",
    "Browsers that know you already stay signed in.",
  ],
  button: "Make a new link",
};

/** @param {import("#answers").GuestAccess} guest @param {View} view */
function wayBack({ needs_link, other_devices }, view) {
  async function make() {
    // Another tab or device may have made one since this page was drawn.
    if (!(await get("/api/guest/access")).needs_link && !(await agrees(REPLACING))) return;
    return { link: island(privateLinkView(await post("/api/guest/link"))) };
  }
  async function signOut() {
    const done = await confirmed("/api/guest/sign-out-others", {});
    if (done) toast(done.lines.join(" "));
    return { guest: await get("/api/guest/access") };
  }
  const label = needs_link ? "Make my private link" : "Make a new private link";
  return section(
    "Your private link",
    card(
      el(
        "p",
        {},
        "Open it on another device, and your games and career come with you. Keep it somewhere safe: it is also your way back if this browser forgets you.",
      ),
      note("Whoever has it can play as you."),
      view.state.link ?? button(label, () => view.act(make, "link"), { icon: "link" }),
      other_devices > 0 && button("Sign out everywhere else", () => view.act(signOut, "link")),
      view.problem("link"),
    ),
  );
}

/** @param {View} view */
function leaving(view) {
  const remove = async () => ({ parting: await become("/api/guest/remove", {}) });
  return section(
    "Leaving",
    buttons(
      button("Export your games", "#/games"),
      button("Remove my data", () => view.act(remove, "remove"), { kind: "danger" }),
    ),
    view.problem("remove"),
  );
}

/** @param {State} state @param {View} view */
function draw({ parting, kept, guest, where }, view) {
  if (parting) return [notice(parting, "good"), button("Go on", "#/", { kind: "primary" })];
  if (!kept)
    return [
      note("Nothing is kept for you until you give a name. You can then add a backup here."),
      where,
    ];
  const isGuest = guest !== null;
  const backups = [backingUp(kept, view, isGuest), adding(view, isGuest), undoing(kept, view)];
  return guest ? [wayBack(guest, view), ...backups, leaving(view)] : [...backups, where];
}

/** @param {HTMLElement} root @param {string} [key] From a private link. */
export function show(root, key) {
  /** @returns {Promise<State>} */
  async function load() {
    const nothing = {
      kept: null,
      news: null,
      guest: null,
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
    const access = guest ? await get("/api/guest/access") : null;
    return { ...nothing, guest: access, kept: await loadBackups(), where };
  }
  return mount(root, { title: "Your data", back: "#/me", load, draw });
}
