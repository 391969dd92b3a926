/** Everything that is wrong with where things lie on the table, or in a dialog over it. */
() => {
  const faults = [];
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const name = (node) => `${node.getAttribute("class")} "${node.textContent.slice(0, 30)}"`;
  const box = (node) => node.getBoundingClientRect();
  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const spills = (node) =>
    node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 2;

  const dialog = document.querySelector("dialog[open]");
  const controls = all(
    dialog
      ? ".dialog-choices > *"
      : ".corner, #main, .actions button, .total > *, .board",
  );
  const others = dialog ? "dialog h2" : ".piece, .table p:not(.log p), .show-list li";
  /** The part that has not scrolled out of sight. */
  const seen = (node) => {
    const scrolling = node.parentElement.closest(".show-list");
    return scrolling ? common(box(node), box(scrolling)) : box(node);
  };
  const parts = [...controls, ...all(others)];
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (const [at, one] of parts.entries()) {
    const { top, bottom } = seen(one);
    if (top < bottom && !within(seen(one), screen)) faults.push(`off the screen: ${name(one)}`);
    for (const other of parts.slice(at + 1)) {
      // Cards are fanned, and wear their owner's mark or a go.
      if ([one, other].every((node) => node.matches(".piece, .owner, .go"))) continue;
      const both = common(seen(one), seen(other));
      if (both.right - both.left > 1 && both.bottom - both.top > 1)
        faults.push(`${name(one)} overlaps ${name(other)}`);
    }
  }
  if (spills(document.documentElement)) faults.push("the page scrolls");
  for (const node of [...controls, ...all(".talk, .facts .occasion, .show-list li")]) {
    if (spills(node)) faults.push(`cut off: ${name(node)}`);
  }
  for (const node of controls) {
    if (Math.min(box(node).width, box(node).height) < 36) faults.push(`tiny: ${name(node)}`);
  }
  // Only a long name may be cut short.
  for (const node of all(".score bdi, .label:not(.remark) bdi")) {
    if (node.scrollWidth > node.clientWidth && node.textContent.length < 16)
      faults.push(`cut label: ${node.textContent}`);
  }
  for (const node of all(".table *")) {
    if (![...node.childNodes].some((child) => child.data?.trim()) || !box(node).width) continue;
    const scale = node instanceof SVGElement ? Math.abs(node.getScreenCTM().a) : 1;
    if (Number.parseFloat(getComputedStyle(node).fontSize) * scale < 10.99)
      faults.push(`small text: ${name(node)}`);
  }
  return faults;
};
