/** The player's data: where it is, and taking it elsewhere. A guest's private link leads here. */

import { post } from "../api.js";
import { device } from "../device.js";
import { el, forgetGame } from "../dom.js";
import { listenAfresh, tables } from "../friends.js";
import * as person from "../person.js";
import { addingAndUndoing, backingUp } from "./parts/backups.js";
import { linkView } from "./parts/link.js";
import { putRight } from "./parts/put-right.js";
import { redraw, whose } from "./parts/who.js";
import { button, link, note, panel, Status } from "./parts/widgets.js";

/** This browser is somebody else's now, or nobody's. @param {HTMLElement} root @param {import("./parts/put-right.js").AsksFirst} path @param {object} body */
async function become(root, path, body) {
  let changed = false;
  const words = await putRight(path, body, async () => {
    changed = true;
  });
  if (!changed) return false;
  history.replaceState(null, "", "#/data");
  forgetGame();
  person.forget();
  listenAfresh();
  root.replaceChildren(
    el("h1", {}, words ?? ""),
    el("p", {}, link("Go on", "#/", { class: "button primary" })),
  );
  return true;
}

/** @param {HTMLElement} root */
function guestsData(root) {
  const [place, linking, removing] = [el("div"), new Status(), new Status()];
  const make = async () =>
    place.replaceChildren(linkView("Your private link", await post("/api/guest/link")));
  const remove = async () => void (await become(root, "/api/guest/remove", {}));
  place.append(button("Make my private link", () => linking.run(make)));
  return [
    panel(
      "Another device",
      el(
        "p",
        {},
        "Open your private link there, and your games and career come with you. Keep it somewhere safe: it is also the only way back if this browser forgets you.",
      ),
      note("Whoever has it can play as you. Making a new one stops the last from working."),
      place,
      linking.node,
    ),
    panel(
      "Leaving",
      el(
        "p",
        { class: "row" },
        link("Export your games", "#/games"),
        button("Remove my data", () => removing.run(remove), { class: "danger" }),
      ),
      removing.node,
    ),
  ];
}

/** @param {HTMLElement} root @param {string} [key] */
export async function show(root, key) {
  root.append(el("h1", {}, "Your data"));
  if (key && (await become(root, "/api/guest/enter", { key: key.replace(/[^\w-].*/, "") }))) return;
  const { guest, needs_host, listening } = await tables();
  if (guest) root.append(backingUp(true), ...(await addingAndUndoing(true)), ...guestsData(root));
  else if (needs_host || listening)
    root.append(backingUp(), ...(await addingAndUndoing(false)), await device.whereItIs());
  else
    root.append(
      el("p", {}, "Nothing is kept for you until you give a name. You can then add a backup here."),
      await whose((name) => `You are ${name}.`, redraw),
    );
}
