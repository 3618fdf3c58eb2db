"""Each format of word list: source code, Hunspell, numbered and dated lists, and ranks."""

import os
import subprocess
import sys
import unicodedata
from datetime import date

import pytest

import guesstree as gt
from guesstree.games.history.days import History
from guesstree.games.lists.wordlists import read_weights, read_words
from guesstree.games.priors import weights
from guesstree.rules.spelling import Spelling
from guesstree.runtime.errors import FileError, OptionError

WORDS = ["lemon", "melon", "peach"]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def dictionary(saved):
    def save(affixes, stems, encoding="utf-8"):
        saved(affixes, "xx.aff", encoding)
        return saved(stems, "xx.dic", encoding)

    return save


def test_a_slash_in_an_equation_starts_no_flags(saved):
    sums = ["a/b=c", "b/a=c", "a+b=c"]
    assert gt.load(answers=saved("\n".join(sums))).answers == tuple(sorted(sums))


# Source code


@pytest.mark.parametrize("name", ["words.js", "words.txt"])
@pytest.mark.parametrize(
    "code",
    [
        "export default [ 'lemon', 'melon', 'peach' ];",
        'const fruit = ["LEMON","MELON","PEACH"];',
        "import 'fs'\n// don't edit\nlet a = [\n  `lemon`, /* 'grape', */\n'melon','peach']",
        'FRUIT = (\n    "lemon",  # it\'s sour\n    # "grape",\n    "melon",\n    "peach",\n)',
        'static const char a[][6] = {"lemon", "m\\x65lon", "p\\u0065ach"};',
        "const cfg = [{size: 'big'}]; export default {en: {all: ['lemon', 'melon', 'peach']}}",
        "FRUIT = [('lemon', 3), ('melon', 9), ('peach', 1)]",
        'let a = [b"lemon", b"melon", b"peach"];',
        'var a = "lemon melon peach".split(" ")',
        'a = """\nlemon\nmelon\npeach\n""".strip().split()',
        "const a = `lemon\nmelon\npeach`;",
        'a = """\n    lemon\n    melon\n    peach\n"""',
        "A = %w[lemon melon peach]",
        '[\n  "lemon",\n  "melon",\n  "peach",\n]\n',
        '["lemon", "melon", "peach"];',
        '{"lemon", "melon", "peach"}',
    ],
)
def test_source_code_gives_its_quoted_words(saved, code, name):
    assert read_words(saved(code, name)) == read_words(saved(code, name), 5) == WORDS


def test_one_length_from_source_code(saved):
    assert read_words(saved('const a = ["FIG","LEMON","MELON","BANANA","PEACH"];'), 5) == WORDS


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("a = ['lemon', 'melon']\nb = ['peach']", "several lists.*'lemon'.* in line 1.*in line 2"),
        ("const words = load(other);", "source code with no array"),
        ("export default [...others, 'lemon', 'melon'];", "no array that holds only quoted words"),
    ],
)
def test_unclear_source_code_is_refused(saved, code, message):
    with pytest.raises(FileError, match=message):
        read_words(saved(code, "words.js"), 5)


def test_a_format_that_is_not_understood_is_loud(saved, cli):
    path = saved("INSERT INTO fruit VALUES ('lemon'),('melon'),('peach');", "fruit.sql")
    err = " ".join(cli("words", "--answers", path, "--length", 5).err.split())
    assert "WARNING" in err and "only 1 word (fruit), and not lemon, melon, peach" in err


def test_dropping_most_words_is_loud(saved, caplog):
    assert read_words(saved("word,like\nlemon,sharp\nmelon,sweet water")) == WORDS[:2]
    assert "gave only 2 words (lemon, melon), and not sharp, sweet, water" in caplog.text


def test_dropping_half_of_the_words_is_loud(saved, caplog):
    assert read_words(saved('[["lemon", "grape"], ["melon", "peach"]]')) == WORDS[:2]
    assert "and not grape, peach" in caplog.text


def test_a_set_in_json(saved):
    assert read_words(saved('{"lemon": true, "melon": true, "peach": true}')) == WORDS


def test_a_dictionary_with_other_lengths_is_not_loud(saved, caplog):
    assert read_words(saved("a\nfig\nlemon\nmelon\nbanana\norange\npear\npeach"), 5) == WORDS
    assert "gave only" not in caplog.text


# Hunspell


@pytest.mark.parametrize(
    ("name", "codec", "words"),
    [
        ("ISO8859-2", "iso8859-2", ["żółty", "śnieg"]),
        ("ISO8859-13", "iso8859-13", ["žąsis", "upėje"]),
        ("ISO8859-7", "iso8859-7", ["ψάρια", "μήλου"]),
        ("microsoft-cp1251", "cp1251", ["книга", "школа"]),
        ("UTF-8", "utf-8", ["żółty", "книга"]),
    ],
)
def test_the_affix_file_names_the_encoding(dictionary, name, codec, words):
    path = dictionary(f"# a remark\nSET {name}\n", "2\n{}/AB\n{}\n".format(*words), codec)
    assert read_words(path, 5) == read_words(path, 5, encoding="cp1250") == words


@pytest.mark.parametrize(
    "stems",
    [
        "3\nlemon/!*é\nmelon/1,22\npeach/=;'",
        "3\nlemon po:noun\nmelon/S po:noun is:plural\npeach\tgrape",
        "3 # stems\n# grape\n\tgrape\n/grape\nlemon\nmelon\n\npeach/S",
        "6\nlemon/S\nCosta Brava\nmelon\nfruit salad/S\ngreen apple po:noun\npeach",
        "5\nfig\nlemon\nmelon\nkm\\/hr/S\npeach",
        "lemon/S\nmelon\n*grape\npeach/S",
    ],
)
def test_stems_with_or_without_the_affix_file(saved, dictionary, stems):
    assert read_words(saved(stems, "alone.dic"), 5) == WORDS
    assert read_words(dictionary("SET UTF-8\n", stems), 5) == WORDS


@pytest.mark.parametrize(
    ("affixes", "bound", "free"),
    [
        ("NEEDAFFIX h", "Sh", "SH"),
        ("FORBIDDENWORD !", "!", "S"),
        ("ONLYINCOMPOUND c", "cS", "S"),
        ("FLAG long\nNEEDAFFIX ()", "S.()", "S(),"),
        ("FLAG num\nNEEDAFFIX 12", "3,12", "1,2,112"),
        ("FLAG UTF-8\nNEEDAFFIX é", "é", "è"),
        ("AF 2\nAF Sh\nAF S\nNEEDAFFIX h", "1", "2"),
        ("NEEDAFFIX h\nSFX S Y 1\nSFX S 0 0 [^e]", "hS", "hS"),  # an empty suffix, but not after e
    ],
)
def test_stems_that_are_no_words(dictionary, affixes, bound, free, caplog):
    path = dictionary(f"SET UTF-8\n{affixes}\n", f"4\nlemon/{free}\ngrape/{bound}\nmelon\npeach")
    assert read_words(path, 5) == WORDS
    assert "forbidden or no whole word: 1" in caplog.text


def test_a_homonym_frees_a_bound_stem_but_not_a_forbidden_one(dictionary):
    stems = "6\nlemon/h\nlemon\ngrape\ngrape/!\nmelon\npeach"
    assert read_words(dictionary("NEEDAFFIX h\nFORBIDDENWORD !", stems), 5) == WORDS


def test_stems_are_converted_for_output(dictionary):
    path = dictionary("SET UTF-8\nOCONV 1\nOCONV ĳ ij", "2\nblĳf\nschĳ")
    assert read_words(path, 5) == ["blijf", "schij"]


def test_a_wrong_set_line_is_refused(dictionary):
    with pytest.raises(FileError, match=r"xx\.dic, line 3 is not in UTF-8"):
        read_words(dictionary("SET UTF-8", "2\nlemon\nseñor", "cp1252"), 5)
    with pytest.raises(FileError, match=r"xx\.aff names the unknown encoding 'ISCII'"):
        read_words(dictionary("SET ISCII", "1\nlemon"), 5)


# Names, and the commonest words


def test_names_are_counted_and_can_be_skipped(saved, cli):
    path = saved("6\nParis\nlemon\nLemon\nASCII/S\nmelon\npeach", "en.dic")
    run = cli("words", "--answers", path, "--length", 5)
    assert "2 of 5 words as names or acronyms" in run.err and "paris" in run.out
    assert "paris" not in cli("words", "--answers", path, "--length", 5, "--skip-names").out
    assert list(gt.load(answers=path, skip_names=True).guesses) == WORDS
    assert list(gt.load(answers=["Paris", *WORDS], skip_names=True).guesses) == WORDS


def test_a_list_in_capitals_has_no_names(saved):
    assert read_words(saved("LEMON\nMELON\nPeach"), skip_names=True) == WORDS


def test_german_nouns_look_like_names(saved, caplog):
    read_words(saved("Apfel\nreden"), spelling=Spelling("de"))
    assert "names, acronyms or nouns" in caplog.text


def test_the_commonest_words_stay_answers(saved, cli, caplog):
    pytest.importorskip("wordfreq")
    path = saved("kazoo\nwater\nqqqqq\nabout")
    game = gt.load(answers=path, commonest=2)
    assert (game.answers, len(game.guesses)) == (("about", "water"), 4)
    assert cli("solve", "--answers", path, "--commonest", 2, "--json").json["answers"] == 2
    assert gt.load(answers=["about", "qqqqq", "zzzzq"], commonest=2).answers == ("about",)
    assert "knows only 1" in caplog.text
    with pytest.raises(OptionError, match="1 or more"):
        gt.load(commonest=0)


# Numbered, dated and explained words


@pytest.mark.parametrize(
    "text",
    [
        "Wordle #7: LEMON\nWordle #8: MELON\nWordle #9: PEACH",
        "Wordle #999: LEMON\nWordle #1,000: MELON\nWordle #1,001: PEACH",
        "Day 1 - lemon\nDay 2 - melon\nDay 3 - peach",
        "March 5, 2023: LEMON\nMarch 6, 2023: MELON\nFriday, April 7, 2023: PEACH",
        '{"2023-03-05": {"id": 1, "solution": "lemon"}, "2023-03-06": "melon", "3": "peach"}',
        "lemon - a sharp fruit\nmelon - large and sweet\npeach - stone fruit",
        "lemon\ta sharp fruit\nmelon\tlarge and sweet\npeach\tstone",
    ],
)
def test_what_stands_beside_a_word_is_no_word(saved, text):
    assert read_words(saved(text)) == read_words(saved(text), 5) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "lemon #1\nmelon\n#2 stone fruit\npeach",
        "lemon\n#REF!\nmelon\n#N/A\npeach",
        '// from pick("sweet", "sharp")\nlemon\nmelon\npeach',
        '# from "sweet sharp".split()\nlemon\nmelon\npeach',
        'word;like;count\nlemon;("sweet", "sharp");3\nmelon;big;5\npeach;soft;1',
        "•\tlemon\n•\tmelon\n•\tpeach",
        "1.lemon\n2.melon\n3.peach",
        'lemon\n"melon\npeach',
    ],
)
def test_remarks_and_marks_leave_the_words_alone(saved, text):
    assert read_words(saved(text)) == read_words(saved(text), 5) == WORDS


@pytest.mark.parametrize("row", ["{word} {count}", "{word}\t{count}", "0\t{word}\t{count}"])
def test_a_quotation_mark_among_counted_words_swallows_no_lines(saved, row):
    counts = {"lemon": 9, '"': 8, "melon": 5, 'he"': 4, "peach": 2}
    rows = (row.format(word=word, count=count) for word, count in counts.items())
    assert read_words(saved("\n".join(rows)), 5) == WORDS


def test_a_stray_sign_costs_one_word(saved, caplog):
    assert read_words(saved("lemon\nmelon\ngrap:\npeach"), 5) == WORDS
    assert "grap:" in caplog.text


def test_past_answers_keep_their_dates(saved, set_today):
    set_today("2023-04-01")
    dated = saved("Wordle #624 - March 5, 2023: LEMON\nWordle #625 - March 6, 2023: MELON")
    history = History.of({date(2023, 3, 5): "lemon", date(2023, 3, 6): "melon"})
    assert (weights(gt.load(), past=dated) == weights(gt.load(), past=history)).all()
    assert (weights(gt.load(), past=dated) != weights(gt.load(), past=WORDS[:2])).any()


@pytest.mark.parametrize(
    "text",
    [
        "word,rank\nlemon,40\nmelon,7\npeach,19",
        "Position;Word\n2;lemon\n1;melon",
        "lemon,1\nmelon,2\npeach,3",
        "101 lemon\n102 melon\n103 peach",
        "the,1\nlemon,2\nof,3\nmelon,4\nis,5\npeach,6",
        '{"lemon": 0, "melon": 1, "peach": 2}',
        "\n".join(f"word{letter},{place**2}" for place, letter in enumerate("abcdefghij", 2)),
        "\n".join(f"word{letter},{place * 3 % 10}" for place, letter in enumerate("abcdefghij")),
    ],
)
def test_ranks_are_no_weights(saved, text):
    with pytest.raises(FileError, match="ranks are not weights"):
        read_weights(saved(text), 5)


@pytest.mark.parametrize(
    "text",
    [
        "word,weight\nlemon,1\nmelon,2\npeach,3",
        "1,the,9\n2,peach,3\n3,of,3\n4,melon,2\n5,lemon,1",
        "peach 3\nmelon 2\nlemon 1",
        "word,No. of uses\nmelon,2\nlemon,1\npeach,3",
        "word,line count\nlemon,1\nmelon,2\npeach,3",
    ],
)
def test_weights_that_look_like_ranks(saved, text):
    assert read_weights(saved(text), 5) == {"lemon": 1, "melon": 2, "peach": 3}


def test_what_words_prints_reads_back(saved):
    options = "--answers", saved("λεμόνι\nπεπόνι"), "--guesses", saved("banana", "more")
    command = [sys.executable, "-m", "guesstree", "words", *options]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert read_words(saved(printed.decode(), "printed")) == ["banana", "λεμόνι", "πεπόνι"]


# Other scripts and encodings


def jamo(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize("length", [None, 5])
def test_korean_in_jamo_has_a_tile_for_each(saved, length, tmp_path):
    game = gt.load(answers=saved(jamo("가을\n겨울\n여름")), length=length)
    assert game.tiles == 5 and game.word("겨울") == jamo("겨울")
    assert game.row(game.word("겨울"), jamo("여름")).colours == "BGYBB"
    strategy = gt.solve(game).strategy
    for name in ("s.json", "s.csv"):
        gt.save_strategy(strategy, tmp_path / name)
        assert gt.load_strategy(tmp_path / name).root == strategy.root


def test_korean_in_syllables_has_a_tile_for_each(saved):
    assert (
        read_words(saved("가을\n나무")) == read_words(saved(jamo("가을\n나무"))) == ["가을", "나무"]
    )
    assert read_words(saved(jamo("가을\n겨울")), 2) == ["가을", "겨울"]


def test_encoding_is_for_every_file_that_is_not_unicode(saved, cli):
    answers = saved("книга\nшкола", encoding="cp1251")
    guesses = saved("слово\nмесяц", "guesses.txt")
    prior = saved("книга;1\nшкола;3", "prior.csv", "cp1251")
    arguments = "hint", "--answers", answers, "--guesses", guesses, "--prior", prior, "--json"
    assert "--encoding" in cli(*arguments).err
    assert "unknown encoding 'klingon'" in cli(*arguments, "--encoding", "klingon").err
    candidates = cli(*arguments, "--encoding", "cp1251").json["candidates"]
    assert {each["word"]: each["probability"] for each in candidates} == pytest.approx(
        {"школа": 0.75, "книга": 0.25}
    )
    assert "месяц" in gt.load(answers=answers, guesses=guesses, encoding="cp1251").guesses


def test_an_object_keyed_by_word_may_hold_the_word_guess(tmp_path):
    (tmp_path / "list").write_text('{"guess": "estimate", "crane": "bird", "sloth": "beast"}')
    assert gt.load(answers=tmp_path / "list").answers == ("crane", "guess", "sloth")
