import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest


def drawings(page):
    return [
        ElementTree.fromstring(b64decode(data)) for data in re.findall('base64,(.*?)"', page.html)
    ]


def test_a_drawing_keeps_its_shapes_colours_and_words(show):
    svg = """<svg viewBox="0 0 9 9" width=90>
    <defs><marker id="tip" refX="1"><path d="M0,0 L1,1"/></marker></defs>

    <line x2="5" stroke="red" style="stroke: blue; position: fixed" marker-end="url(#tip)"/>
    <text>$5&nbsp;*a*</text><text>&lt;勾配</text><use xlink:href="#tip"/>
    </svg>"""
    page = show(f"<div>\n{svg}\n</div>\n\n{svg}\n\n[a](no.md)", "ar")
    first, _ = drawings(page)
    assert (first.tag, first.attrib) == (
        "{http://www.w3.org/2000/svg}svg",
        {"viewBox": "0 0 9 9", "width": "90"},
    )
    assert first[1].attrib == {"stroke": "blue", "x2": "5", "marker-end": "url(#tip)"}
    assert list(first[4].attrib.values()) == ["#tip"]
    assert 'alt="$5 *a* &lt;勾配"' in page.html
    assert page.findings == ["ar/a.md:17: The link to “no.md” leads nowhere."]


def test_nothing_active_or_external_stays_and_the_author_is_told(show):
    page = show(
        '\n<svg onload="x()"><script>x()</script><foreignObject><p>x()</p></foreignObject>'
        '<use href="a.svg#b"/><rect fill="url(a.svg#b)" onclick="x()" x="1"/></svg>'
    )
    (drawing,) = drawings(page)
    assert [(part.attrib, part.text) for part in drawing.iter()] == [
        ({}, None),
        ({}, None),
        ({"x": "1"}, None),
    ]
    assert [finding.partition(". ")[0] for finding in page.findings] == [
        f"en/a.md:2: warning: This drawing is shown without its <{tag}>"
        for tag in ("foreignObject", "script")
    ]


def test_a_drawing_of_many_shapes_is_not_deep(show):
    (drawing,) = drawings(show("<svg>" + '<circle r="1"/>' * 1000 + "</svg>"))
    assert len(drawing) == 1000


@pytest.mark.parametrize(
    ("svg", "finding"),
    [
        ("<svg width='1'><g>", "warning: This drawing cannot be shown"),
        ("<svg>" + "<g>" * 5000 + "</svg>", "This is nested more"),
    ],
    ids=["unclosed", "deep"],
)
def test_a_drawing_that_cannot_be_shown_is_reported(show, svg, finding):
    assert show(f"Text\n\n{svg}").findings[0].startswith(f"en/a.md:3: {finding}")


@pytest.mark.parametrize("code", ["`{}`", "    {}", "```html\n{}\n```"])
def test_a_drawing_in_code_stays_code(show, code):
    assert show(code.format("<svg><g/></svg>")).text == "<svg><g/></svg>"
