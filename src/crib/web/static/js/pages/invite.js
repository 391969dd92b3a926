/** A table that is waiting for its people: the link to send, or a rematch to answer. */

import { get, post, sentence } from "../api.js";
import { ask } from "../dialog.js";
import { el, update } from "../dom.js";
import { onChange } from "../friends.js";
import { linkView } from "./parts/link.js";
import { button, link, note, Status } from "./parts/widgets.js";

/** @import { Invitation } from "#answers" */

/** The host keeps only hashes, so after a reload the same table gets one more. @type {Map<number, Invitation>} */
const invitations = new Map();
const STANDING = { vacant: "An empty seat", offered: "has not answered", seated: "is ready" };

/** @param {Invitation} made */
export function remember(made) {
  invitations.set(made.game, made);
}

/** @param {number} game */
async function invitation(game) {
  if (!invitations.has(game)) remember(await post("/api/tables/invite", { game }));
  const made = /** @type {Invitation} */ (invitations.get(game));
  return [
    el("p", {}, "Send this link to whoever is to play, or let them point a camera at the code."),
    linkView("The link", made, "A game of cribbage?"),
    note(`It works for ${made.days} days. You can leave this page: the game will be on your list.`),
  ];
}

/** @param {HTMLElement} root @param {string} [numbered] */
export async function show(root, numbered) {
  const game = Number(numbered);
  const [heading, people, body, status] = [
    el("h1"),
    el("p", { role: "status" }),
    el("div"),
    new Status(),
  ];
  const accept = () => status.run(() => post("/api/tables/again", { game }).then(draw));

  async function withdraw() {
    if ((await ask("Leave this table?", ["No card has been dealt."], ["Stay", "Leave"])) !== 1)
      return;
    leaving.abort();
    await post("/api/tables/withdraw", { game });
    location.replace("#/friends");
  }

  async function draw() {
    const view = await get(`/api/table?game=${game}`);
    if (leaving.signal.aborted || "welcome" in view) return;
    const { link: table, about } = view;
    if (!table || table.begun) return location.replace(`#/game/${game}`);
    const vacant = table.others.some(({ holding }) => holding === "vacant");
    heading.textContent = table.offered
      ? "A rematch?"
      : vacant
        ? "Invite your friend"
        : "Rematch offered";
    const lines = table.others.map(({ name, holding }) =>
      holding === "vacant"
        ? STANDING.vacant
        : `${name} ${STANDING[holding === "offered" ? holding : "seated"]}`,
    );
    people.textContent = `${[...lines, about.aim].join(". ")}.`;
    const parts = vacant ? await invitation(game) : [];
    const yes = el("p", {}, button("Accept", accept, { class: "primary" }));
    update(body, [vacant, table.offered], () => (table.offered ? [yes] : parts));
  }

  /** @param {unknown} error */
  function gone(error) {
    const words = Object(error).status === 404 ? "That table has been given up." : sentence(error);
    root.replaceChildren(
      heading,
      el("p", { role: "alert" }, words),
      el("p", {}, link("Your games", "#/friends")),
    );
  }

  const leaving = new AbortController();
  const ways = [
    link("Your games", "#/friends"),
    button("Leave this table", () => status.run(withdraw)),
  ];
  root.append(heading, people, body, el("p", { class: "row" }, ways), status.node);
  onChange((change) => (change?.game ?? game) === game && draw().catch(gone), leaving.signal);
  await draw();
  return () => leaving.abort();
}
