import re
from html import unescape

import pytest


@pytest.mark.parametrize(("chosen", "pair"), [("ja", "ja en"), ("ar", "ar ja"), ("en", "en ja")])
def test_switching_language_keeps_a_pair(make_client, write_course, chosen, pair):
    files = {"en/a#1.md": "Text", "ar/a#1.md": "نص", "ja/a#1.md": "本文"}
    client = make_client(course=write_course(files))
    page = client.get("/en/lectures/a%231?with=ja").text
    toggle = re.search(f'href="(/language/{chosen}/[^"]*)"', page)[1]
    assert re.findall(r'<div lang="(\w+)"', client.get(unescape(toggle)).text) == pair.split()


def test_a_figure_is_shown_once_beside_a_right_to_left_text(make_client, write_course):
    figure = "<center>(a) $x$ = 1</center>"
    files = {"en/a.md": f"Text\n\n{figure}", "ar/a.md": f"نص\n\n{figure}"}
    page = make_client(course=write_course(files)).get("/en/lectures/a?with=ar").text
    assert page.count("<center>") == 1


@pytest.mark.parametrize(("pages", "state"), [(2, " open"), (20, "")])
def test_a_long_list_of_lectures_is_folded(make_client, write_course, pages, state):
    files = {f"en/week{week}/{n}.md": "Text" for week in (1, 2) for n in range(pages)}
    page = make_client(course=write_course(files | {"en/intro/index.md": "Text"})).get("/en/").text
    assert re.findall('<details class="folder"(.*?)>', page) == [state, state]
    assert page.count(f"{pages} pages") == 2


def test_every_listed_lecture_has_a_label_and_keeps_its_numeral(client):
    page = client.get("/en/").text
    assert '<span class="eyebrow">Lecture</span>' in page
    assert "Sparsity\N{NO-BREAK SPACE}II:" in page
