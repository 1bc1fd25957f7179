"""What every page has to pass."""

from itertools import pairwise
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

_GLYPH_POSITIONS = """(root, wanted) => {
  const glyphs = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (let i = 0; i < node.length; i++) {
      const range = new Range();
      range.setStart(node, i);
      range.setEnd(node, i + 1);
      const box = range.getBoundingClientRect();
      if (node.data[i].trim() && box.height)
        glyphs.push([node.data[i], box.x, box.y + box.height / 2]);
    }
  }
  const text = glyphs.map(([glyph]) => glyph).join("");
  const found = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1))
    found.push(glyphs.slice(at, at + wanted.length));
  return found;
}"""


# In a flex or grid box, an Arabic sentence falls apart into one column for each run.
_SPLIT_SENTENCES = """[...document.querySelectorAll("bdi")].map((run) => run.parentElement)
  .filter((box) => /flex|grid/.test(getComputedStyle(box).display))
  .filter((box) => [...box.childNodes].some((node) => node.data?.trim()))
  .map((box) => box.outerHTML.slice(0, 200))"""


def assert_accessible(page):
    """No axe finding, light or dark, no sentence in pieces, and no sideways scroll."""
    page.evaluate(AXE.read_text())
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        found = [(each["id"], node["html"][:200]) for each in violations for node in each["nodes"]]
        assert not found, (page.url, scheme, found)
    assert not page.evaluate(_SPLIT_SENTENCES), page.url
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, (page.url, overflow)


def is_painted_left_to_right(element, expression):
    """Whether, wherever the expression occurs, x never decreases along a line."""
    occurrences = element.evaluate(_GLYPH_POSITIONS, expression.replace(" ", ""))
    assert occurrences, f"{expression!r} is not in {element.inner_text()!r}"
    return all(
        next_x >= x or next_y - y > 14
        for glyphs in occurrences
        for (_, x, y), (_, next_x, next_y) in pairwise(glyphs)
    )


def sent_on_two_presses(button):
    return button.evaluate("""button => {
      const sent = [];
      addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
      for (const _ of "12") button.click();
      return sent;
    }""")
