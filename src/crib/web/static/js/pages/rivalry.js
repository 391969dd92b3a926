/** One rivalry: the record, ways to play again or show it off, the figures, and the games. */

import { get, sentence } from "../api.js";
import { el } from "../dom.js";
import { face } from "../faces.js";
import { button, buttons, choice, columns, note, page, section, stack } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { toast } from "../kit/toast.js";
import { readdress } from "../navigation.js";
import { REPORT_STYLES, reportBody } from "../report.js";
import { gameList } from "./parts/game-list.js";
import { followFriends, loadFriends, rematchButtons } from "./parts/rematch.js";
import { offerPicture } from "./rivalry/share.js";

/** @import { Friend, PageOfGames, RivalryPage, RivalryPicture } from "#answers" */
/** @typedef {RivalryPage & PageOfGames & {friends: Friend[]}} State */
/** @typedef {import("../kit/mount.js").View<State>} View */

const GAMES_AT_FIRST = 5;

/** The two faces and their wins, on the baize. @param {RivalryPicture} picture @param {string} kind The rival's. */
function scoreboard({ names, wins, standing, span }, kind) {
  const sides = /** @type {const} */ ([0, 1]).map((at) =>
    el(
      "p",
      {},
      face(names[at], at ? kind : "person"),
      el("bdi", {}, names[at]),
      " ",
      el("strong", {}, wins[at]),
    ),
  );
  const words = el("p", {}, el("strong", {}, standing), " ", el("small", {}, span));
  return el("div", { class: "rivalry-score" }, el("div", {}, sides), words);
}

/** @param {State} state @param {View} view */
function waysToPlay({ rival: { id, name, kind }, can_sit: canSit, friends }, view) {
  const look = /** @type {const} */ ({ kind: "primary", big: true });
  if (kind === "computer") return [canSit && button(`Play ${name}`, `#/new?opponent=${id}`, look)];
  const friend = friends.find((each) => each.id === id);
  if (friend) return [note(friend.line), ...rematchButtons(friend, name, view, true)];
  const here = `#/new/people?with=${encodeURIComponent(name)}`;
  return [button(`Play ${name}`, canSit ? here : "#/friends", look)];
}

/** @param {State} state @param {View} view */
function otherActions({ rival: { id, kind }, picture }, view) {
  const share = picture && (() => view.act(() => offerPicture(picture)));
  const who = encodeURIComponent(id);
  return [
    kind === "person" &&
      buttons(button("Keep score", `#/score?with=${who}`), button("Add a game", `#/add/${who}`)),
    share && button("Share as a picture", share, { icon: "share" }),
  ];
}

/** @param {State} state @param {(venue: string) => unknown} change */
function venueChoice({ venues, venue }, change) {
  const options = venues.map(({ value, label, games }) => ({
    value,
    label: el("span", { class: "venue" }, el("span", {}, games), " ", el("small", {}, label)),
  }));
  const label = "Which games to count";
  return options.length > 0 && choice({ label, options, value: venue, change, unlabelled: true });
}

/** @param {HTMLElement} root @param {string} id @param {URLSearchParams} query */
export function show(root, id, query) {
  let wanted = query.get("venue") ?? "";
  const filter = (/** @type {string} */ venue) => new URLSearchParams({ against: id, venue });

  /** @param {string} venue */
  async function loadAt(venue) {
    const rivalry = await get(`/api/rivalry?${filter(venue)}`);
    const { games, more, player } = await get(`/api/games?mine=true&${filter(venue)}`);
    const first = games.slice(0, GAMES_AT_FIRST);
    return { ...rivalry, player, games: first, more: more || first.length < games.length };
  }

  /** @returns {Promise<State>} */
  async function load() {
    const [rivalry, friends] = await Promise.all([loadAt(wanted), loadFriends()]);
    return { ...rivalry, ...friends };
  }

  /** Narrow the page. The address keeps the choice, for Back and for a reload. @param {string} venue @param {View} view */
  async function narrow(venue, view) {
    wanted = venue;
    try {
      const found = await loadAt(venue);
      if (venue !== wanted || view.signal.aborted) return;
      const address = `#/people/${encodeURIComponent(id)}${venue && `?venue=${venue}`}`;
      readdress(address);
      view.set(found);
    } catch (error) {
      toast(sentence(error), { failed: true });
      view.set({});
    }
  }

  /** @param {State} state @param {View} view */
  function draw(state, view) {
    const { rival, report, picture, venue } = state;
    const blocks = report.blocks.filter((block) => block.kind !== "highlights");
    // On a wide screen the second column begins at the report's second sheet.
    const second = blocks.findIndex((block, at) => at > 0 && block.kind === "heading");
    const split = second < 0 ? blocks.length : second;
    const summary = stack(
      picture && scoreboard(picture, rival.kind),
      venueChoice(state, (chosen) => narrow(chosen, view)),
      waysToPlay(state, view),
      otherActions(state, view),
      reportBody(blocks.slice(0, split)),
    );
    const story = stack(
      split < blocks.length && reportBody(blocks.slice(split)),
      state.games.length > 0 && section("Your games", gameList(view, `&${filter(venue)}`)),
    );
    const lead = !picture && face(rival.name, rival.kind);
    return page(
      { title: report.title, back: "#/people", lead, wide: true },
      columns(summary, story),
    );
  }

  const frame = {
    title: "People",
    back: "#/people",
    bare: true,
    styles: [...REPORT_STYLES, "pages/game", "pages/rivalry"],
  };
  return mount(root, { ...frame, load, draw, start: followFriends });
}
