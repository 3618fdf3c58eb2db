"""The books, and the games that get them: a game is known by its lists, never by its name."""

import json
import re
from importlib.resources import files

import pytest

import guesstree as gt
from guesstree.games.familiar import is_familiar
from guesstree.games.presets import load
from guesstree.play.value import Value
from guesstree.rules.modes import broken_rule

FRUIT = ["apple", "berry", "melon"]  # each tells the other two apart
names = pytest.mark.parametrize("name", ["wordle", "wordle-2021"])


@pytest.mark.parametrize(
    ("name", "mode", "opener", "total"),
    [
        ("wordle-2021", "normal", "salet", 7920),
        ("wordle-2021", "hard", "salet", 8122),
        ("nerdle", "normal", "54-36=18", 53_512),
    ],
)
def test_the_book_opens_with_the_least_total(name, mode, opener, total):
    game = load(name, mode=mode, commutative=False)
    hint = gt.Assistant(game).hint()
    assert (hint.source, hint.exact, hint.suggestions[0].guess) == ("book", True, opener)
    assert hint.suggestions[0].expected_guesses * len(game.answers) == pytest.approx(
        total, abs=1e-6
    )


def test_an_unproved_opener_says_how_close_it_is():
    hint = gt.Assistant(load("wordle")).hint()
    gap = hint.suggestions[0].cost - hint.lower_bound
    said = float(re.search(r"more than ([\d.]+) guesses", hint.caveat)[1])
    assert not hint.exact and 0 < gap <= said < gap + 0.01


def test_books_hold_only_legal_guesses_in_order():
    books = list((files("guesstree.play.advice") / "books").iterdir())
    assert len(books) == 22
    for path in books:
        *name, mode = re.sub(r"-weighted|-common|-commutative|\.json", "", path.name).split("-")
        game, book = load("-".join(name)), json.loads(path.read_text())
        assert "" in book
        for rows, entry in book.items():
            for guess in (guesses := list(entry["values"])):
                assert game.is_guess(guess) and not broken_rule(mode, guess, game.rows(rows))
            familiar = [is_familiar(game, guess) for guess in guesses]
            assert (all if "common" in path.name else any)(familiar), (path.name, rows)
            order = [Value(*fields).order[:2] for fields in entry["values"].values()]  # as rounded
            assert order == sorted(order), (path.name, rows)


def test_a_book_gives_a_tie_to_the_commoner():
    *_, one, other, _ = gt.Assistant(load("wordle-2021")).hint().suggestions
    assert one.expected_guesses == other.expected_guesses
    assert (one.guess, other.guess) == ("trace", "crate")


@names
def test_a_borrowed_name_brings_no_book_or_prior_to_a_hint(name):
    hint = gt.Assistant(gt.Game(FRUIT, name=name)).hint()
    assert hint == gt.Assistant(gt.Game(FRUIT)).hint()
    assert (hint.source, hint.exact) == ("search", True)
    assert {each.guess for each in hint.suggestions} == set(FRUIT)
    assert hint.suggestions[0].expected_guesses == pytest.approx(5 / 3)
    assert [each.probability for each in hint.candidates] == pytest.approx([1 / 3] * 3)


@names
def test_a_borrowed_name_brings_no_book_or_prior_to_a_review(name):
    result = gt.review(gt.Game(FRUIT, name=name), ["apple", "melon"])
    assert result.expected == pytest.approx(5 / 3)
    assert result.turns == gt.review(gt.Game(FRUIT), ["apple", "melon"]).turns
    assert [(turn.best, turn.loss) for turn in result.turns] == [("apple", 0), ("melon", 0)]


@names
@pytest.mark.parametrize("prior", [None, "uniform"])
def test_a_borrowed_name_brings_no_book_or_prior_to_an_evaluator(name, prior):
    grade = gt.Evaluator(gt.Game(FRUIT, name=name), prior=prior).grade((), "berry")
    assert (grade.best, grade.loss, grade.exact) == ("berry", 0, True)
    assert grade.expected == pytest.approx(5 / 3)


def test_the_lists_bring_the_book_whatever_the_name():
    named = load("wordle-2021")
    for name in (None, "wordle"):
        hint = gt.Assistant(gt.Game(named.answers, named.guesses, name=name)).hint()
        assert (hint.source, hint.suggestions[0].guess) == ("book", "salet")
        assert hint == gt.Assistant(named).hint()


def test_one_answer_fewer_loses_the_book():
    named = load("wordle-2021")
    game = gt.Game(named.answers[1:], named.guesses, name=named.name)
    hint = gt.Assistant(game, time_limit=0).hint()
    assert hint.source != "book" and not hint.exact
