"""What every widget gets from its declaration."""

import json
import random
import re
from html import unescape
from urllib.parse import urlencode

import plotly.graph_objects as go
import pytest

from app.widgets.registry import WIDGETS

every_widget = pytest.mark.parametrize("name", WIDGETS)
AWKWARD = [
    *["", "0", "1", "2", "4", "-1", "0.5", "0.99", "0.9999999999999999", "1e-100", "1e100", "1000"],
    *[
        "10000",
        "1000000",
        "٣",
        "x",
        '"><b>',
        "\x00",
        "1,2",
        "0.1,0.2",
        "1," * 16,
        "false",
        "random",
    ],
]


def fragment_address(page):
    return re.search(r'hx-get="([^"]+)"', page.text)[1]


@every_widget
def test_any_input_gives_a_result_or_a_message(client, name):
    rng = random.Random(name)
    fields = list(WIDGETS[name].defaults)
    fragment = fragment_address(client.get(f"/ar/widgets/{name}"))
    for _ in range(120):
        query = urlencode({f: rng.choice(AWKWARD) for f in rng.sample(fields, rng.randint(1, 2))})
        data, html = client.get(f"/api/widgets/{name}?{query}"), client.get(f"{fragment}?{query}")
        assert {data.status_code, html.status_code} <= {200, 422}, query
        assert '"><b>&' not in html.text
        assert 'value=""><b>' not in html.text
        if html.status_code == 422:
            assert re.search(r'role="alert">.*?[\u0600-\u06ff]', html.text), query
        else:
            link = unescape(re.search(r'class="widget-link"[^>]* href="([^"]+)"', html.text)[1])
            assert client.get(link.replace("/ar/", "/api/")).json() == data.json(), query


@every_widget
def test_openapi_describes_every_parameter(client, name):
    operation = client.get("/openapi.json").json()["paths"][f"/api/widgets/{name}"]["get"]
    assert [each["name"] for each in operation["parameters"]] == list(WIDGETS[name].defaults)
    assert "$ref" in operation["responses"]["200"]["content"]["application/json"]["schema"]


@every_widget
def test_its_own_page_can_be_framed_and_sets_no_cookie(client, name, lang):
    response = client.get(f"/{lang}/widgets/{name}")
    assert f'data-widget="{name}"' in response.text
    assert "frame-ancestors *" in response.headers["content-security-policy"]
    assert {"set-cookie", "x-frame-options"}.isdisjoint(response.headers)


def test_a_fragment_is_kept_only_under_the_current_version(make_client, write_course):
    def address(text):
        client = make_client(course=write_course({"en/notes.md": text}))
        return client, fragment_address(client.get("/en/widgets/storage"))

    _, before = address("One")
    client, after = address("Another")
    assert before != after
    assert "immutable" in client.get(after).headers["cache-control"]
    assert client.get(before).headers["cache-control"] == "no-store"


def test_a_huge_query_is_refused(client):
    assert client.get("/api/widgets/huffman?counts=" + "1," * 5000).status_code == 414


@pytest.mark.parametrize("name", [name for name, widget in WIDGETS.items() if widget.chart])
def test_plotly_accepts_the_whole_figure(client, name, lang):
    figure = re.search("data-figure='(.*?)'", client.get(f"/{lang}/widgets/{name}").text)[1]
    assert len(go.Figure(json.loads(unescape(figure))).data) >= 2
