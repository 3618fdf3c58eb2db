"""Notes are data: a code with fields, from which the words follow."""

import random
from datetime import date

import guesstree as gt
from guesstree.games.history.days import History
from guesstree.play.notes import history_note, note

from support.answers import daily
from support.random_play import SETTINGS, case

ILLS = gt.Game(["bills", "fills", "hills", "kills"], ["bfhkm"], mode="hard", max_guesses=3)


def test_the_words_follow_from_the_code_and_the_fields():
    notes = []
    for seed, setting in enumerate(SETTINGS):
        it = case(seed % 5, setting)
        states = it.random_states(random.Random(seed))
        for hint in map(it.hint, states):
            notes += [*hint.notes, *hint.reasons]
        result = gt.review(it.game, states[-1].rows, **it.options)
        notes += result.notes
        for turn in result.turns:
            notes += [*turn.remarks, *turn.faults]
            assert turn.comment == "; ".join(map(str, turn.remarks)) + "."
            assert turn.fault == ("; ".join(map(str, turn.faults)) or None)
    assert [note(each.code, **each.fields) for each in notes] == notes
    assert len({each.code for each in notes}) > 20


def test_a_broken_rule_has_its_parts_as_fields():
    assistant = gt.Assistant(ILLS)
    assistant.record("bills", "BGGGG")
    assistant.record("bfhkm", "BYBBB")
    [illegal] = assistant.hint().notes
    [fault, *_] = gt.review(ILLS, "bills bfhkm fills", secret="fills").turns[1].faults
    breach = {"guess": "bfhkm", "earlier": "bills", "colours": "BGGGG", "letter": "i", "place": 2}
    assert (fault.code, fault.fields) == ("mode-broken", breach | {"mode": "hard", "copies": 1})
    assert (illegal.code, illegal.fields) == ("illegal-row", fault.fields | {"row": 2})


def test_a_note_on_one_of_several_boards_names_it():
    assistant = gt.Assistant(ILLS.replace(mode="normal"), boards=2)
    assistant.record("bills", ["BGGGG", "GBBBB"])
    [widened] = assistant.hint().notes
    assert (widened.code, widened.fields) == ("widened", {"board": 2})
    assert str(widened).startswith("board 2: no listed answer fits")


def test_json_has_the_code_the_fields_and_the_words(cli):
    hint = cli("hint", "--game", "wordle-2021", "salet:GBYBB", "qqqqq:BBBBB", "--json").json
    words = "qqqqq is not in the guess list; taking it anyway"
    assert hint["notes"] == [
        {"code": "unlisted-guess", "fields": {"guess": "qqqqq"}, "text": words}
    ]
    [slip] = cli("hint", "--game", "wordle-2021", "salet:GGGGY", "--json").json["notes"]
    assert (slip["code"], slip["fields"]["slip"]["example"]) == ("slip", "salty")


def test_notes_on_the_history():
    history = History.of(daily(["cigar", "light", "cigar"]), date(2021, 6, 24))
    said = history_note(history)
    assert said.fields == {"days": 3, "last": "2021-06-21", "missing": 2}
    assert said.text == "using the history of 3 past answers up to 2021-06-21, with 2 missing"
