"""The library's reference is complete and true, and the manual's links lead to real headings."""

import dataclasses
import doctest
import inspect
import re
from pathlib import Path

import pytest

import guesstree

DOCS = Path(__file__).parent.parent / "docs"
LIBRARY = (DOCS / "library.md").read_text(encoding="utf-8")


def test_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "".join(re.findall(r"```pycon\n(.*?)```", LIBRARY, re.DOTALL))
    example = doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("name", guesstree.__all__)
def test_a_public_name_is_listed_with_its_arguments_or_fields(name):
    public = getattr(guesstree, name)
    mention = re.search(rf"`{name}\((.*?)\)`|^\| `{name}` \| (`.*)", LIBRARY, re.MULTILINE)
    if not mention:
        assert inspect.isclass(public)
        assert f"`{name}`" in LIBRARY
    elif mention[1]:
        listed = re.sub(r"=[^,]*|\*, ", "", mention[1])
        listed = listed.replace("limits", "time_limit, threads, memory")
        assert set(listed.split(", ")) == set(inspect.signature(public).parameters)
    else:
        fields = [field.name for field in dataclasses.fields(public)]
        assert re.findall(r"`(\w+)`", mention[2]) == fields


def test_links_to_headings():
    for page in DOCS.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        for target, anchor in re.findall(r"\]\(([\w-]+\.md)?#([\w-]+)\)", text):
            linked = (DOCS / (target or page.name)).read_text(encoding="utf-8")
            headings = re.findall(r"^#+ (.*)", linked.lower(), re.MULTILINE)
            assert anchor.replace("-", " ") in headings, f"{page.name} links to {target}#{anchor}"
