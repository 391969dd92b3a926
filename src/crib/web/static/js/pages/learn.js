/** Learn: the ways to get better. */

import { list, row } from "../kit/kit.js";
import { mount } from "../kit/mount.js";

/** @param {HTMLElement} root */
export function show(root) {
  const draw = () =>
    list([
      row({ icon: "target", title: "Practice", href: "#/practice" }),
      row({ icon: "search", title: "Toss analyser", href: "#/analyser" }),
      row({ icon: "learn", title: "The rules", href: "#/report/rules" }),
    ]);
  return mount(root, { title: "Learn", load: () => ({}), draw });
}
