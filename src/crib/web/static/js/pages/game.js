/** Everything under "#/games/": a game's page at "N", and its parts at such as "N/review". */

import { showCorrection } from "./game/correct.js";
import { deckChecker } from "./game/deck-check.js";
import { showImport } from "./game/import.js";
import { showOverview } from "./game/overview.js";
import { showReview } from "./game/review.js";
import { showSharing } from "./game/share.js";
import { showReport } from "./report.js";

/** @param {HTMLElement} root @param {string} path @param {URLSearchParams} query */
export function show(root, path, query) {
  const [game = "", part] = path.split("/");
  if (game === "import") return showImport(root, query.get("club") ?? "");
  const asked = { game, back: `#/games/${game}`, choice: query.get("choice") ?? "" };
  switch (part) {
    case "review":
      return showReview(root, game, query);
    case "deals":
      return showReport(root, { ...asked, name: "why" });
    case "decks":
      return showReport(root, {
        ...asked,
        name: "fair",
        title: "Check the decks",
        above: (view) => deckChecker(game, view),
      });
    case "scorecard":
    case "compare":
      return showReport(root, { ...asked, name: part, choice: asked.choice || game });
    case "share":
      return showSharing(root, game);
    case "correct":
      return showCorrection(root, game);
    default:
      return showOverview(root, game);
  }
}
