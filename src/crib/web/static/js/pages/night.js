/** A club's night, in four parts: who is here, the tables, the results and the standings. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { button, choice, empty, iconButton, note, page } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { REPORT_STYLES } from "../report.js";
import { blankCards } from "./club/blank-cards.js";
import { checkIn } from "./club/check-in.js";
import { Entries } from "./club/entries.js";
import { lastPlace, moveTo } from "./club/place.js";
import { results } from "./club/results.js";
import { room } from "./club/room.js";
import { nightStandings } from "./club/standings.js";
import { tables } from "./club/tables.js";

/** @import { State, View } from "./club/place.js" */

const PARTS = [
  { value: "people", label: "Check in" },
  { value: "tables", label: "Tables" },
  { value: "results", label: "Results" },
  { value: "standings", label: "Standings" },
];

/** @param {State} state @param {View} view */
function part({ night, place }, view) {
  if (place.part === "people") return checkIn(view);
  if (!night.games.length) {
    const line = "Check people in, and then draw the seats.";
    const back = button("Check people in", () => moveTo(view, { part: "people" }), {
      kind: "primary",
    });
    return [empty({ icon: "people", title: "Nobody is seated yet", line }, back)];
  }
  if (place.part === "results") return results(view);
  return place.part === "standings" ? nightStandings(view) : tables(view);
}

/** @param {State} state @param {View} view */
function draw(state, view) {
  const { night, place } = state;
  if (night.games.length && place.part === "room") return room(view);
  if (night.games.length && place.part === "cards") return blankCards(view);
  const club = `#/clubs/${night.club}`;
  const aside = iconButton("settings", "The club's page", club);
  const change = (/** @type {string} */ part) => moveTo(view, { part, game: "" });
  const parts = choice({
    label: "Part of the night",
    options: PARTS,
    value: place.part,
    change,
    unlabelled: true,
  });
  return page(
    { title: night.name, back: club, aside },
    el("div", { class: "night-parts stack not-printed" }, note(night.date), parts),
    part(state, view),
  );
}

/**
 * Ignore the second half of a double tap. It would check somebody straight out again, or press
 * whatever has come under the finger, such as a card of the next two that disagree.
 * @param {MouseEvent} event
 */
function ignoreSecondTap(event) {
  const pressed = event.target instanceof Element && event.target.closest("a, button");
  if (event.detail < 2 || !pressed || pressed.closest(".night-stepper")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {HTMLElement} root @param {string} argument The club's id and the day. @param {URLSearchParams} query */
export function show(root, argument, query) {
  const [club = "", day = ""] = argument.split("/");
  const fetchNight = () => get(`/api/night?${new URLSearchParams({ club, day })}`);
  root.addEventListener("click", ignoreSecondTap, true);
  return mount(root, {
    title: "",
    back: "#/clubs",
    bare: true,
    styles: [...REPORT_STYLES, "pages/clubs", "pages/club-print"],
    async load() {
      const night = await fetchNight();
      const [place, entries] = [lastPlace(night, query), new Entries(night)];
      return /** @type {State} */ ({
        night,
        place,
        entries,
        names: "",
        guests: true,
        standings: null,
        awake: true,
      });
    },
    start(view) {
      void view.state.entries.send(view);
      view.signal.addEventListener("abort", () => view.state.entries.finishAll(view));
      function shownOrHidden() {
        // The lid may be closing, with the last line still in its box.
        if (document.hidden) return view.state.entries.finishAll(view);
        // Another tab may have gone on with the night, or been closed with lines unsent.
        view.save(async () => ({ night: await fetchNight() }));
        void view.state.entries.send(view);
      }
      document.addEventListener("visibilitychange", shownOrHidden, { signal: view.signal });
    },
    draw,
  });
}
