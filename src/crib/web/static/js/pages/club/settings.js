/** A club's rules. Each is stored as it is chosen. */

import { post } from "../../api.js";
import { choice, field, fold, note } from "../../kit/kit.js";

/** @import { ClubSettings } from "#answers" */
/** @import { View } from "../club.js" */

const MOST_GAMES = 22;
const SKUNK_POINTS = 3;

/** @param {number} first @param {number} last */
const numbers = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => String(first + at)).map((value) => ({
    value,
    label: value,
  }));

/** @param {View} view */
export function clubRules(view) {
  const { settings } = view.state.club;

  /** @param {Partial<ClubSettings>} changes */
  function change(changes) {
    const { club } = view.state;
    const wanted = { ...club.settings, ...changes };
    wanted.qualifying = Math.min(wanted.qualifying, wanted.games * SKUNK_POINTS);
    view.set({ club: { ...club, settings: wanted } });
    view.save(async () => ({
      club: await post("/api/club/settings", { club: club.id, ...wanted }),
    }));
  }

  /** @param {keyof ClubSettings} name @param {string} label @param {string} yes @param {string} no */
  const either = (name, label, yes, no) =>
    choice({
      label,
      options: [
        { value: "yes", label: yes },
        { value: "no", label: no },
      ],
      value: settings[name] ? "yes" : "no",
      change: (value) => change({ [name]: value === "yes" }),
    });

  return fold(
    "The club's rules",
    field({
      label: "Games in a night",
      value: String(settings.games),
      options: numbers(1, MOST_GAMES),
      change: (games) => change({ games: Number(games) }),
      line: "A night that is already seated keeps its games.",
    }),
    either(
      "make_up",
      "With an odd number, whoever sits out",
      "Makes the game up",
      "Plays one fewer",
    ),
    either("plus_points", "Do plus points break a tie that is left after the spread?", "Yes", "No"),
    field({
      label: "Game points that a night needs to count for the season",
      value: String(settings.qualifying),
      options: numbers(0, settings.games * SKUNK_POINTS),
      change: (qualifying) => change({ qualifying: Number(qualifying) }),
    }),
    either("earns_game_points", "Such a night earns", "Its game points", "One point"),
    either("guests_in_season", "Are guests in the season's table?", "Yes", "No"),
    note("Each choice is saved as you make it."),
  );
}
