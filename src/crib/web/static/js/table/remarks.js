/** Choosing a remark for the other people at a table by link. */

import { get } from "../api.js";
import { ask } from "../dialog.js";
import { el } from "../dom.js";
import { button, fold, stack } from "../kit/kit.js";
import { tell } from "./company.js";
import { failed } from "./dialogs.js";

/** @import { Phrase } from "#answers" */
/** @import { Director } from "./director.js" */

/** Offer a few remarks. One tap sends one. @param {Director} director */
export async function chooseRemark(director) {
  const { game } = director.scene.view;
  const offered = await get(`/api/tables/remarks?game=${game}`).catch(
    (error) => void failed(error),
  );
  if (!offered || document.querySelector("dialog[open]")) return;
  /** @param {Phrase} phrase */
  const sender = ({ id, text }) =>
    button(text, () => {
      remarks.closest("dialog")?.close();
      void tell(director, "remark", { id });
    });
  const remarks = el(
    "div",
    { class: "remark-list" },
    stack(
      ...offered.suited.map(sender),
      offered.own.length > 0 && fold("Your own remarks", ...offered.own.map(sender)),
    ),
  );
  await ask("Tap a remark to send it", [remarks], ["Say nothing"]);
}
