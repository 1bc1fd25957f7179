import re
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from app.language.catalogue import built_in_files, messages_in_use, read_catalogue
from app.resources import TEMPLATES

PLURAL_FORMS = {"ar": 6, "ja": 1}
translated = pytest.mark.parametrize("code", PLURAL_FORMS)


@pytest.fixture(scope="module")
def in_use():
    return {(m.id[0] if m.pluralizable else m.id): m for m in messages_in_use() if m.id}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


@translated
def test_every_message_is_translated(code, in_use):
    forms = read_catalogue(code, built_in_files(code)).forms
    assert [(text, m.locations[0]) for text, m in in_use.items() if text not in forms] == []


@translated
def test_no_translation_is_unused(code, in_use):
    assert set(read_catalogue(code, built_in_files(code)).forms) - set(in_use) == set()


@translated
def test_no_message_is_translated_twice(code):
    catalogs = (read_po(file.read_text("utf-8").splitlines()) for file in built_in_files(code))
    seen = Counter(m.id for catalog in catalogs for m in catalog if m.id)
    assert [text for text, times in seen.items() if times > 1] == []


@translated
def test_translations_keep_their_placeholders_and_plural_forms(code, in_use):
    for text, forms in read_catalogue(code, built_in_files(code)).forms.items():
        if text in in_use and in_use[text].pluralizable:
            wanted = placeholders(in_use[text].id[1])
            assert len(forms) == PLURAL_FORMS[code], text
            # Arabic says "one" and "two" with the noun alone.
            assert all(placeholders(form) | {"n"} == wanted | {"n"} for form in forms), text
        else:
            assert placeholders(forms[0]) == placeholders(text), text


def test_a_message_is_plain_inside_an_attribute():
    """Its Arabic may hold <bdi dir="ltr">, whose quotes would end the attribute."""
    in_attribute = re.compile(r"""="[^"<>{]*\{\{ (?:_|ngettext)\((?:(?!\}\}).)*\) \}\}""")
    sources = {file.name: file.read_text("utf-8") for file in TEMPLATES.rglob("*.html")}
    assert {name for name, source in sources.items() if in_attribute.search(source)} == set()
