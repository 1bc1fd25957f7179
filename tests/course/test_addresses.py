import re
import unicodedata

import pytest

from app.course.loading import load_course

FILES = {
    "en/week 1/b.md": "## Traps",
    "en/week 2/index.md": "",
    "ar/week 1/b.md": "## فخاخ",
    "en/img/my net (1).png": b"",
    "images/net.png": b"",
    "images/NET.png": b"",
    unicodedata.normalize("NFD", "images/グラフ.png"): b"",
    "slides.pdf": b"",
}


@pytest.mark.parametrize(
    ("markdown", "address"),
    [
        ("[a](week%201/b.md#traps)", "/t/en/lectures/week%201/b#traps"),
        ("[a](week 1/b.md)", "/t/en/lectures/week%201/b"),
        ("[a](<./Week 1/B.html>)", "/t/en/lectures/week%201/b"),
        ("[a](week%202/)", "/t/en/lectures/week%202/index"),
        ("[a](../ar/week%201/b.md)", "/t/ar/lectures/week%201/b"),
        ("[a]({{site.baseurl}}/en/week%201/b/)", "/t/en/lectures/week%201/b"),
        ("[a]({% link en/a.md %})", "/t/en/lectures/a"),
        ("[a][r]\n\n[r]: a.md?with=ar", "/t/en/lectures/a?with=ar"),
        ("[a](/lab)", "/t/en/lab"),
        ("[a](/)", "/t/en/"),
        ("[a](../slides.pdf#page=3)", "/t/files/slides.pdf#page=3"),
        ("![a](img/my net (1).png)", "/t/files/en/img/my%20net%20%281%29.png"),
        ("![a]({{ site.base }}/images/net.png)", "/t/files/images/net.png"),
        ("![a]({{ '/images/NET.png' | relative_url }})", "/t/files/images/NET.png"),
        ('<img src="..\\images\\net.png?raw=true">', "/t/files/images/net.png"),
        ("![a](/images/グラフ.png)", "/t/files/images/%E3%82%AF%E3%82%99%E3%83%A9%E3%83%95.png"),
        ("[a](https://example.org/a.md?b=1)", "https://example.org/a.md?b=1"),
    ],
)
def test_addresses(show, markdown, address):
    page = show(markdown, files=FILES, root_path="/t")
    assert re.findall('(?:href|src)="([^"]*)"', page.html) == [address]
    assert page.findings == []


def test_a_translation_finds_the_images_of_its_source(show):
    page = show("![](net.png)", "ja", {"en/a.md": "", "en/net.png": b""})
    assert 'src="/files/en/net.png"' in page.html


def test_template_tags_are_never_evaluated(show):
    page = show("![net]({{ site.base }}/net.png) and {{ 7*7 }}")
    assert page.text == "net and {{ 7*7 }}"
    assert page.findings == [
        "en/a.md:1: warning: The image “{{ site.base }}/net.png” is not in the course folder."
    ]


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("![net](https://a.org/n.png)", '<a href="https://a.org/n.png">net</a>'),
        ("[![net](//a.org/n.png)](https://b.org)", '<a href="https://b.org">net</a>'),
        ('<iframe src="https://a.org"></iframe>', '<a href="https://a.org">https://a.org</a>'),
    ],
)
def test_what_is_on_another_host_becomes_a_link(show, markdown, html):
    assert show(markdown).html in (html, f"<p>{html}</p>")


def test_a_fallback_keeps_the_reader_in_their_language(write_course):
    files = {"en/a.md": "> [!TIP]\n> [b](b.md) ![](n.png)", "ar/b.md": "ب", "en/n.png": b""}
    course = load_course(write_course(files), "/t")
    for language in ("ar", "en"):
        lecture = course.lecture("a", language)
        assert lecture.language == "en"
        assert re.findall('(?:href|src)="([^"]*)"', next(lecture.blocks()).html) == [
            f"/t/{language}/lectures/b",
            "/t/files/en/n.png",
        ]


def test_headings_without_ids_pair_up_and_keep_their_own_links(show):
    page = show("## 罠\n\n[上](#罠)", "ja", {"en/a.md": "## Traps {slides=4}\n\nUp"})
    (section,) = page.lecture.sections
    assert (section.id, section.slides) == ("traps", "4")
    assert section.heading == '<span id="罠"></span>罠'
    assert page.findings == []


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("C# notes.md", "/en/lectures/C%23%20notes"),
        ("<C# notes.md#top>", "/en/lectures/C%23%20notes#top"),
        ("why?.md", "/en/lectures/why%3F"),
        ("a%20b.md", "/en/lectures/a%2520b"),
        ("図 #1.png", "/files/en/%E5%9B%B3%20%231.png"),
    ],
)
def test_a_name_may_hold_the_punctuation_of_an_address(show, written, address):
    names = ("C# notes.md", "why?.md", "a%20b.md", "図 #1.png")
    page = show(f"[a]({written})", files={f"en/{name}": "## Top" for name in names})
    assert (page.html, page.findings) == (f'<p><a href="{address}">a</a></p>', [])
