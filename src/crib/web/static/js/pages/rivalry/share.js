/** Showing a rivalry's picture, and then sending or saving it. */

import { ask } from "../../dialog.js";
import { el } from "../../dom.js";
import { download } from "../../download.js";
import { button, buttons } from "../../kit/kit.js";
import { drawPicture } from "./picture.js";

/** @import { RivalryPicture } from "#answers" */

/** @param {HTMLCanvasElement} canvas @param {string} name */
async function asFile(canvas, name) {
  /** @type {Blob | null} */
  const made = await new Promise((done) => canvas.toBlob(done, "image/png"));
  if (!made) throw new Error("This browser could not make the picture.");
  return new File([made], name, { type: "image/png" });
}

/** Hand a file to the share sheet, or save it if that is refused. @param {File} file @returns A sentence, or "". */
async function send(file) {
  try {
    await navigator.share({ files: [file] });
    return "";
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    // The player closed the sheet, or tapped again while it was open.
    if (name === "AbortError" || name === "InvalidStateError") return "";
    return `The picture could not be sent, so it was saved. ${download(file)}`;
  }
}

/**
 * Show the picture in a dialog. Its file is made first, since Safari shares only straight from a tap.
 * @param {RivalryPicture} picture
 */
export async function offerPicture(picture) {
  const canvas = drawPicture(picture);
  const file = await asFile(canvas, picture.file_name);
  const news = el("p", { class: "muted", role: "status" });
  const tell = (/** @type {string} */ words) => news.replaceChildren(words);
  const canSend = "canShare" in navigator && navigator.canShare({ files: [file] });
  const ways = buttons(
    canSend && button("Send", () => send(file).then(tell), { kind: "primary", icon: "share" }),
    button("Save", () => tell(download(file)), {
      kind: canSend ? undefined : "primary",
      icon: "save",
    }),
  );
  void ask("Your picture", [el("div", { class: "stack" }, canvas, ways, news)]);
}
