/** The way in for a Crib on a home screen, which has no address bar and may not share the browser's cookies. */

import { ask } from "../../dialog.js";
import { button, field, form, list, notice, row } from "../../kit/kit.js";
import { go } from "../../navigation.js";

const WHERE =
  "Paste your private link here, and your games come with you. To get one, open Crib where you played before, and tap Me and then Your data. An invitation works here too.";
const NOT_A_LINK = "That is not a whole link to Crib. Copy all of it, and paste it again.";

function askForLink() {
  let typed = "";
  const box = field({
    label: "The link",
    value: "",
    change: (text) => (typed = text),
    autocapitalize: "off",
    spellcheck: "false",
  });
  const body = form(open, box, button("Open the link", null, { kind: "primary" }));
  function open() {
    // Only what follows the # is used, so nothing that is pasted leads away from this host.
    const address = /#\/[a-z]+\/[\w-]{20,}/.exec(typed)?.[0];
    if (address) return go(address);
    if (!body.querySelector(".bad")) box.after(notice(NOT_A_LINK, "bad"));
  }
  return ask("Open a link", [WHERE, body], ["Cancel"]);
}

/** @param {boolean} known Whether the host knows who is playing. */
export function pasteLink(known) {
  const title = known ? "Open a link" : "I have played here before";
  const line = known ? "Paste an invitation or a private link" : "Paste your private link";
  return list([row({ icon: "lock", title, line, onclick: askForLink })]);
}
