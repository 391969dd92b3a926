/** Clubs: those that are here, and starting another. */

import { get, post } from "../api.js";
import { button, card, field, form, list, note, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";
import { thisVisit } from "../navigation.js";

const ABOUT =
  "Crib can run a club night. It checks people in, draws the seats, adds up the cards and keeps the season's table.";

/** @param {HTMLElement} root */
export function show(root) {
  return mount(root, {
    title: "Clubs",
    back: "#/people",
    load: async () => ({ ...(await get("/api/clubs")), name: "" }),
    draw({ clubs, name }, view) {
      async function start() {
        const visit = thisVisit();
        visit.go(`#/clubs/${(await post("/api/clubs/start", { name })).id}`);
      }
      const rows = clubs.map(({ id, name, line }) =>
        row({ icon: "trophy", title: name, line, href: `#/clubs/${id}`, key: id }),
      );
      return [
        clubs.length ? list(rows) : note(ABOUT),
        card(
          form(
            () => view.act(start, "start"),
            field({
              label: "The name of a new club",
              value: name,
              change: (name) => view.set({ name }),
            }),
            view.problem("start"),
            button("Start the club", null, clubs.length ? {} : { kind: "primary" }),
          ),
        ),
      ];
    },
  });
}
