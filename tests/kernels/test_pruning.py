"""In the checked build every rule fires, agrees with the naive search, and is missed if broken."""

import json

import pytest

from support import checked_build
from support.checked_rules import RULES

pytestmark = pytest.mark.slow

SEEDS = 14
each_rule = pytest.mark.parametrize("rule", RULES, ids=[rule.name for rule in RULES])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checked")
    checked_build.build(folder)
    return folder


@pytest.fixture(scope="module")
def report(folder):
    return json.loads(checked_build.run(folder, "-m", "support.comparison", str(SEEDS)))


def test_the_kernels_agree_with_the_naive_search(report):
    assert report["differences"] == {games: [] for games in report["fired"]}


@each_rule
def test_the_rule_fires_in_each_of_its_modes(report, rule):
    fired = [mode for mode in rule.modes if rule.name in report["fired"][f"{rule.kind} {mode}"]]
    assert fired == list(rule.modes)


@each_rule
def test_breaking_the_rule_is_noticed(report, rule):
    assert report["caught"][rule.name]


def test_a_wrong_result_gets_no_valid_certificate(folder):
    fates = json.loads(checked_build.run(folder, "-m", "support.certifying", str(folder)))
    assert len(fates) == 3
    for rule, seen in fates.items():
        assert "certified" not in seen, rule
        assert seen.keys() & {"not written", "not valid"}, (rule, seen)
