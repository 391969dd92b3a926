/** A club's table for a season. */

import { get } from "../api.js";
import { el } from "../dom.js";
import { field, note } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { go } from "../navigation.js";
import { REPORT_STYLES } from "../report.js";
import { standingsSheet } from "./club/standings.js";

/** @param {HTMLElement} root @param {string} club Its id. @param {URLSearchParams} asked */
export function show(root, club, asked) {
  const query = new URLSearchParams({ club, season: asked.get("season") ?? "latest" });
  const change = (/** @type {string} */ season) =>
    go(`#/season/${club}?season=${season}`, { replace: true });
  return mount(root, {
    title: "The season's table",
    back: `#/clubs/${club}`,
    styles: [...REPORT_STYLES, "pages/club-print"],
    load: () => get(`/api/standings?${query}`),
    draw(report) {
      const options = Object.entries(report.choices).map(([value, label]) => ({ value, label }));
      const which =
        options.length > 1
          ? field({ label: "Season", value: report.chosen, options, change })
          : note(report.title);
      return [el("div", { class: "stack not-printed" }, which), ...standingsSheet(report, query)];
    },
  });
}
