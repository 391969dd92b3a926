/** Giving the player a file. */

import { file } from "../../api.js";
import { download } from "../../download.js";
import { button } from "./widgets.js";

/**
 * @param {string} label @param {string} path
 * @param {import("./widgets.js").Status} status
 * @param {import("../../dom.js").Attributes} [more]
 */
export function saveButton(label, path, status, more) {
  const save = async () => download(await file(path));
  return button(label, () => status.run(save, "Making the file…"), more);
}
