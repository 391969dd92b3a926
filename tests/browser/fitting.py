"""Finding the parts of a page that run off the side of the screen."""

OFF_THE_EDGE = """() => {
  const width = document.documentElement.clientWidth;
  const scrolls = (part) => part && (part.matches("[tabindex='0']") || scrolls(part.parentElement));
  const wanted = "#places a, .page :is(a, button, input, select, h1, h2, p)";
  const parts = document.querySelectorAll(wanted);
  const out = [...parts].filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return (left < -1 || right > width + 1) && !scrolls(part);
  });
  if (document.documentElement.scrollWidth > width) out.push(document.documentElement);
  return out.map((part) => part.outerHTML.slice(0, 80));
}"""


def off_the_edge_with_large_text(page):
    usual = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 560})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    found = page.evaluate(OFF_THE_EDGE)
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(usual)
    return found
