/** A link to pass on. */

import { announce, el } from "../../dom.js";
import { button, buttons, field, note, stack } from "../../kit/kit.js";
import { toast } from "../../kit/toast.js";

/** A toast would be hidden behind a dialog. @param {string} words */
function say(words, failed = false) {
  const place = document.querySelector("dialog[open] .link-news");
  if (!place) return toast(words, { failed });
  place.textContent = words;
  announce(words);
}

/** @param {string} url */
async function copy(url) {
  try {
    // Only a page that came by HTTPS has a clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else {
      /** @type {HTMLInputElement | null} */ (document.querySelector("input.link-box"))?.select();
      document.execCommand("copy");
    }
    say("The link is copied. Paste it into a message.");
  } catch {
    say("This browser would not copy the link. Select it, and copy it.", true);
  }
}

/** @param {string} label @param {{link: string, qr: string}} made @param {string} [text] To go with it in a message. @param {string} [send] The button's words. */
export function linkView(label, { link: url, qr }, text, send = "Send it") {
  const canShare = "share" in navigator;
  const share = () => navigator.share({ text, url }).catch(() => {});
  const onfocus = (/** @type {{target: HTMLInputElement}} */ { target }) => target.select();
  const alt = "The link, as a square code for a camera";
  return stack(
    field({ label, value: url, change() {}, readonly: true, class: "link-box", onfocus }),
    buttons(
      canShare && button(send, share, { kind: "primary", icon: "share" }),
      button("Copy it", () => copy(url), canShare ? {} : { kind: "primary" }),
    ),
    el("p", { class: "link-news" }),
    el("img", { class: "qr", src: qr, alt }),
    note("Or point a phone’s camera at this square."),
  );
}
