"""Other tools' syntax must not damage text that resembles it, nor show what its author hid."""

import pytest

VAULT = {".obsidian/app.json": "{}"}
QUIZ = "> [!QUIZ] {#q}\n> Which?\n>\n> - [x] yes\n>   > SECRET\n> - [ ] no"
CODE = "{ref}`x` @eq-a a %% 2 + b %% 3"


@pytest.mark.parametrize(
    "text",
    [
        "7 %% 2 is 1 and 8 %% 2 is 0.",
        "!!! Important do not forget the codebook",
        "!!! note 試験は月曜日",
        "??? what is this thing",
        "::: remember this line.",
        ":::{index} x",
        "Pay @eq-bank at https://example.org/@eq-team/post",
    ],
)
def test_prose_stays_as_typed(show, text):
    page = show(f"{text}\n\nAfter.")
    assert (page.text, page.findings) == (f"{text} After.", [])


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("!!! tip 重要な点\n    本文", "重要な点 本文"),
        ("!!! Huffman codes\n    Body", "Huffman codes Body"),
        ("::: remember this\nBody\n:::", "remember this Body"),
        ("::: never closed\n\n:::tip\nBody\n:::", "::: never closed Body"),
        ("```{code-block} c\n:caption: Loop\n\nx;\n```", "Loop x;"),
        (":::note\n$$\nx\n> 0\n$$\n:::", "x>0"),
        ("$$x\n> 0$$", "x>0"),
        ("<!--\n:::note\nold\n-->\n\nAfter.\n\n:::", "After. :::"),
        ("<!--\n```{toctree}\nold\n``` -->\n\nAfter.", "After."),
    ],
)
def test_no_word_or_sign_is_lost(show, markdown, text):
    page = show(markdown)
    assert (page.text, page.findings) == (text, [])


@pytest.mark.parametrize(
    "markdown",
    [
        ":::note\n```\nCODE\n```\n:::",
        "!!! note\n    ```\n    CODE\n    ```",
        "> [!NOTE]\n> ```\n> CODE\n> ```",
        "- ```\n  CODE\n  ```",
        "Text\n\n    CODE",
        "Text `` CODE ``",
    ],
)
@pytest.mark.parametrize("code", [CODE, '!!! note "T"', '{% include a.html text="x y" %}'])
def test_code_stays_as_typed(show, markdown, code):
    assert code in show(markdown.replace("CODE", code) + "\n\n$$x$$ {#eq-a}", files=VAULT).text


@pytest.mark.parametrize(
    "markdown",
    [
        "%%\nSECRET\n```\nx\n```\n$$y$$\n%%\n\nShown\n\n%% SECRET\nSECRET %%",
        "Sho%%SECRET is 50% sure%%wn",
        "```{r, include=FALSE}\nSECRET\n```\nShown",
        "```{python}\n#| echo: false\nSECRET\n```\nShown",
        "```{code-cell}\n:tags: [remove-cell]\nSECRET\n```\nShown",
        "```{solution} a\n:hidden:\nSECRET\n```\nShown",
        "::: {.content-hidden}\nSECRET\n:::\nShown",
        "{::comment}\nSECRET\n{:/comment}\nShown",
        '<div class="a" hidden><div>SECRET</div>SECRET</div>\n\nShown',
    ],
)
def test_what_its_tool_hides_is_left_out(show, markdown):
    page = show(f"{markdown}\n\n[a](no.md)", files=VAULT)
    assert page.text == "Shown a"
    assert page.findings[0].startswith(f"en/a.md:{len(markdown.splitlines()) + 2}:")


@pytest.mark.parametrize(
    "block", ["---\ntitle: A: b\ndraft: true # wip\n---", "+++\nx\ndraft = true # wip\n+++"]
)
def test_a_draft_with_faulty_front_matter_is_still_a_draft(findings, block):
    assert findings({"en/a.md": "Text", "en/b.md": f"{block}\n[a](no.md)"}) == []


@pytest.mark.parametrize("between", ["", ">\n", "and more\n", "> ```\n> x\n> ```\n"])
def test_a_quiz_straight_under_a_callout_keeps_its_key(show, between):
    page = show(f"> [!NOTE]\n> text\n{between}{QUIZ}\n{QUIZ.replace('#q', '#r')}")
    assert [type(block).__name__ for block in page.blocks] == ["Callout", "Question", "Question"]
    assert ("SECRET" in page.text, page.findings) == (False, [])


def test_a_label_in_quoted_code_starts_nothing(show):
    assert show(":::tip\nx\n:::\n\n> ```\n> [!NOTE]\n> y\n> ```").text == "x [!NOTE] y"


def test_boxes_that_touch_keep_the_line_numbers(show):
    page = show("!!! note\n    first\n!!! tip\n    second\n\n[a](no.md)")
    assert page.findings == ["en/a.md:6: The link to “no.md” leads nowhere."]


def test_blocks_that_touch_stay_apart(show):
    page = show(f"> Quoted\n!!! note\n    first\n!!! warning\n    second\n{QUIZ}")
    assert [type(block).__name__ for block in page.blocks] == [
        "Prose",
        "Callout",
        "Callout",
        "Question",
    ]
    assert page.text == "Quoted first second"


@pytest.mark.parametrize(
    "markdown",
    ["> [!TRAP] 数えるのを忘れ\n> ないこと。", "> [!note] Run `pip install\n> Foo` now."],
)
def test_a_wrapped_sentence_is_no_title(show, markdown):
    assert "strong" not in show(markdown).html


def test_prose_about_svg_is_no_drawing(show):
    assert "<img" not in show("The <svg> element draws. Close it with </svg>").html
