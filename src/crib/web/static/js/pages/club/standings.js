/** A night's standings or a season's table, with Print and Save as CSV. */

import { file, get, sentence } from "../../api.js";
import { el } from "../../dom.js";
import { download } from "../../download.js";
import { button, buttons, notice, spinner } from "../../kit/kit.js";
import { toast } from "../../kit/toast.js";
import { reportBody } from "../../report.js";
import { loose } from "./results.js";

/** @import { NightPage, ShownReport } from "#answers" */
/** @import { View } from "./place.js" */
/** The standings that were asked for when the night was as it is in `of`. @typedef {{of: NightPage, report?: ShownReport, problem?: string}} Drawn */

/** @param {ShownReport} report @param {URLSearchParams} query The one that it was asked for with. */
export function standingsSheet(report, query) {
  const save = () =>
    file(`/api/standings.csv?${query}`).then(
      (made) => toast(download(made)),
      (error) => toast(sentence(error), { failed: true }),
    );
  const ways = buttons(
    button("Print", () => print()),
    button("Save as CSV", save, { icon: "save" }),
  );
  return [
    el(
      "div",
      { class: "club-standings" },
      el("h2", { class: "only-printed" }, report.title),
      reportBody(report.blocks),
    ),
    el("div", { class: "not-printed" }, ways),
  ];
}

/** @param {View} view @param {URLSearchParams} query */
async function fetchStandings(view, query) {
  const of = view.state.night;
  view.state.standings = { ...view.state.standings, of };
  const found = await get(`/api/standings?${query}`).then(
    (report) => ({ report }),
    (error) => ({ problem: sentence(error) }),
  );
  if (view.state.standings?.of === of) view.set({ standings: { of, ...found } });
}

/** @param {View} view */
export function nightStandings(view) {
  const { night, standings } = view.state;
  const query = new URLSearchParams({ club: night.club, day: night.day });
  if (standings?.of !== night) void fetchStandings(view, query);
  if (standings?.problem) return [notice(standings.problem, "bad")];
  if (!standings?.report) return [spinner("loading")];
  const season = button("The season's table", `#/season/${night.club}`, {
    class: "button not-printed",
  });
  return [loose(view), ...standingsSheet(standings.report, query), season];
}
