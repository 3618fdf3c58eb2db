from datetime import date

import numpy as np
import pytest

from guesstree.games.history.days import History
from guesstree.games.presets import load
from guesstree.games.priors import weights
from guesstree.runtime.errors import OptionError

from support.answers import daily, made_up, shuffled

GAME, OLD = load(), shuffled()
LIKELY = sorted(set(GAME.answers) - set(OLD))
OTHER = sorted(set(GAME.guesses) - set(GAME.answers) - set(OLD))


def share(words, history):
    chances = weights(GAME, past=History.of(daily(history)))
    assert chances.min() > 0
    assert chances.sum() == pytest.approx(1)
    return chances[GAME.index.numbers(set(words))].sum()


def every_fifth(words, into):
    return [words[n // 5] if n % 5 == 0 else word for n, word in enumerate(into)]


@pytest.mark.parametrize("kind", [OLD[:600], LIKELY, OTHER], ids=["repeats", "likely", "other"])
def test_a_kind_gets_its_recent_rate(kind):
    lately = OLD[:600] + every_fifth(kind, OLD[600:900])
    used_too = lately if kind[0] in OLD else []
    assert share(kind + used_too, lately) == pytest.approx(0.2, abs=0.04)
    assert share(kind, lately + OLD[900:1400]) < 0.015
    assert share(kind, OLD[:900]) < 0.015


def test_a_few_days_change_little():
    assert share(LIKELY, OLD[:3]) == pytest.approx(share(LIKELY, []), rel=0.3)
    assert share(OLD[:1], OLD[:3]) < share(OLD[:1], []) / 40
    assert share(OLD[:1], OLD[:1] * 3) < 1 / 2000
    assert np.array_equal(weights(GAME, past=History.of({})), weights(GAME))


def test_gaps_and_staleness_keep_the_rates():
    answers = daily(every_fifth(LIKELY, OLD[:900]))
    gappy = dict(list(answers.items())[::3])
    chances = weights(GAME, past=History.of(gappy))
    assert chances[GAME.index.numbers(LIKELY)].sum() == pytest.approx(0.17, abs=0.03)
    assert np.array_equal(chances, weights(GAME, past=History.of(gappy, "2024-12-01")))


def test_a_list_may_be_used_up_and_a_word_unknown(set_today, caplog):
    set_today("2031-01-01")
    assert share(OLD, [*OLD, "zzzzz"]) < 0.9
    assert not caplog.text


def test_commoner_old_answers_are_likelier():
    assert share(["about"], OLD[:1]) > 2 * share(["ovate"], OLD[:1])


@pytest.mark.parametrize(("game", "prior"), [(GAME, "uniform"), (load("wordle-2021"), None)])
def test_under_other_priors_only_the_words_count(game, prior):
    history = History.of(made_up(50))
    assert np.array_equal(weights(game, prior, history), weights(game, prior, list(history)))


def test_a_file_is_a_history_only_if_it_has_clear_dates(tmp_path):
    def from_file(text):
        (tmp_path / "past").write_text(text)
        return weights(GAME, past=tmp_path / "past")

    plain, own = weights(GAME, past=["cigar", "rebut"]), weights(GAME)
    cigar, sissy = GAME.index.numbers(["cigar", "sissy"])
    assert plain[cigar] / plain[sissy] == pytest.approx(own[cigar] / own[sissy] / 50)
    assert np.array_equal(from_file("cigar\nrebut"), plain)
    assert np.array_equal(from_file("01/02/2024,cigar\n01/03/2024,rebut"), plain)
    dated = weights(GAME, past=History.of({date(2022, 3, 1): "cigar"}))
    assert np.array_equal(from_file("March 1, 2022: CIGAR\nMarch 1, 2999: REBUT"), dated)


def test_a_history_of_your_own_may_be_text_in_any_case():
    assert History.of({"2022-03-01": "CIGAR"}) == History.of({date(2022, 3, 1): "cigar"})
    with pytest.raises(OptionError, match="2025-03-31, not 'March'"):
        History.of({"March": "cigar"})
