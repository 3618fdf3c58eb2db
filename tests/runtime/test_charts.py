"""`--plot`."""

from xml.etree import ElementTree

import pytest

import guesstree as gt

pytestmark = pytest.mark.slow

MINI = ["--game", "nerdle-mini"]


def texts(path):
    return [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


def test_a_strategy(cli, tmp_path):
    run = cli("solve", *MINI, "--start", "4*7=28", "--json", "--plot", tmp_path / "a.svg")
    shown, count = texts(tmp_path / "a.svg"), run.json["distribution"]["2"]
    assert {
        "Opening with 4*7=28",
        "nerdle-mini, normal mode, commutative wins, within 6",
        f"{count} ({count / 206:.1%})",
    } < set(shown)
    assert "Proved optimal by total, given 4*7=28." in " ".join(shown)
    gt.solve(gt.load("nerdle-mini"), start="4*7=28", plot=tmp_path / "b.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_no_strategy_no_chart(cli, tmp_path):
    run = cli("solve", *MINI, "--max-guesses", "1", "--plot", tmp_path / "a.svg")
    assert "no strategy to draw" in run.err and not (tmp_path / "a.svg").exists()


def test_a_picture(cli, tmp_path):
    run = cli("split", "4*7=28", *MINI, "--top", "2", "--plot", tmp_path / "a.PNG")
    assert run.status == 0 and (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_words_stay_text(tmp_path, caplog):
    game = gt.Game(["$x^$", "<b&>", "日本語字"], name="$\\oops$")
    gt.difficulty(game, games=2, plot=tmp_path / "a.svg")
    assert {*game.answers, "$\\oops$, normal mode, within 6"} < set(texts(tmp_path / "a.svg"))
    assert not caplog.text
    gt.split(game, ["日本語字"], plot=tmp_path / "a.png")
    assert "the font lacks some letters" in caplog.text


@pytest.mark.parametrize("command", [["solve"], ["split", "salet"], ["difficulty"]])
def test_refusals_come_before_the_work(command, cli, tmp_path, monkeypatch):
    assert ".svg or .png" in cli(*command, "--plot", tmp_path / "a.jpg").err
    assert "there is no folder" in cli(*command, "--plot", tmp_path / "no" / "a.svg").err
    monkeypatch.setattr("guesstree.runtime.charts.find_spec", lambda _: None)
    run = cli(*command, "--plot", tmp_path / "a.svg")
    assert (run.status, run.out) == (2, "") and "'plots' extra" in run.err
