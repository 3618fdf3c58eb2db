"""The library's reference is complete and true, and the manual's links lead to real headings."""

import dataclasses
import doctest
import inspect
import re
from pathlib import Path

import pandas
import pytest

import guesstree

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parent.parent / "docs"
LIBRARY = (DOCS / "library.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("page", "written"), [("library", "cab.json"), ("grading", "policy.svg")])
def test_examples(page, written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (DOCS / f"{page}.md").read_text("utf-8"), re.DOTALL)
    example = doctest.DocTestParser().get_doctest("".join(blocks), {}, page, None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example).failed
    assert (tmp_path / written).exists()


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


def test_results_become_frames():
    game = guesstree.load("nerdle-micro")
    lists = {
        "mean": guesstree.difficulty(game, games=2).answers,
        "candidate": guesstree.rank(game).ranking,
        "size": guesstree.split(game, "1+2=3").largest,
        "guesses": guesstree.openers(game, 1).sets,
        "worst": guesstree.Assistant(game).hint().suggestions,
        "luck": guesstree.review(game, "1+2=3 4-1=3").turns,
    }
    for column, items in lists.items():
        assert list(pandas.DataFrame(items)[column]) == [getattr(each, column) for each in items]
