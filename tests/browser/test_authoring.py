import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.servers import serving

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="40"/>'
NOTES = r"""# ملاحظات

نص[^1] فيه $\textcolor{yellow}{x} + \boxed{y}$ و $\nosuch$ و ![شبكة](gone.png).

<center>
<img src="net.svg"><br>
<b>شكل 1</b>: الدالة $f$
</center>

#### قسم

$$
\begin{align} a &= b + b + b + b + b + b + b + b + b + b + b + b + b + b + b \\ &= c \end{align}
$$

| | القيمة |
|---|--:|
| أ | -1.5 |

- [x] تم

```python
def step(weights, rate=0.01):  # a comment that is long enough to make this block scroll
    return "a string", len(weights)
```

<details><summary>تلميح</summary>

نص مخفي

</details>

[^1]: حاشية.
"""


@pytest.fixture
def folder(write_course):
    return write_course({"ar/notes.md": NOTES, "ar/net.svg": PICTURE.format(900)})


def test_real_notes_are_accessible_and_refresh_on_save(folder, new_page):
    with serving(folder, "--reload") as server:
        page = new_page(server.url)
        page.goto("/ar/lectures/notes")
        assert_accessible(page)

        # As editors save: a new file takes the old one's place.
        (folder / "ar/.swap").write_text(f"{NOTES}\nSaved again", "utf-8")
        (folder / "ar/.swap").replace(folder / "ar/notes.md")
        expect(page.locator("main")).to_contain_text("Saved again")

        with page.expect_response("**/changes"):
            page.locator("main img").scroll_into_view_if_needed()
        (folder / "ar/net.svg").write_text(PICTURE.format(50))
        expect(page.locator("main img")).to_have_js_property("naturalWidth", 50)

        (folder / "ar/notes.md").unlink()
        (folder / "ar/notes.md").write_text("[a](gone.md) Back", "utf-8")
        expect(page.locator("main")).to_contain_text("Back")


def test_a_picture_keeps_the_height_it_is_given(new_page, write_course):
    files = {"en/a.md": '<img src="net.svg" height="20px">', "en/net.svg": PICTURE.format(400)}
    with serving(write_course(files)) as server:
        page = new_page(server.url, viewport={"width": 1280, "height": 800})
        page.goto("/en/lectures/a")
        expect(page.locator("article img")).to_have_css("width", "200px")
