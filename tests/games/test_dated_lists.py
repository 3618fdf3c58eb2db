import json
from datetime import date

import pytest

from guesstree.games.history.dated import read_dated
from guesstree.runtime.errors import FileError

ANSWERS = {date(2022, 3, 1): "cigar", date(2022, 4, 13): "march"}
PAIRS = [(str(day), word) for day, word in ANSWERS.items()]


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "list").write_text(text if isinstance(text, str) else json.dumps(text))
        return read_dated(tmp_path / "list")

    return read_text


@pytest.mark.parametrize(
    "content",
    [
        "date,word\n2022-03-01,cigar\n2022-04-13,march\n",
        "march 2022-04-13\n\n# a remark\ncigar 2022-03-01\n2022-03-01 cigar",
        "March 1, 2022: CIGAR\nApril 13, 2022: MARCH",
        "Wordle #255 - Tuesday, Mar. 1st 2022 - CIGAR\nWordle #298 - Wed, 13 April 2022 - MARCH",
        'My list\nNo;Answer;Editor;Date\n1;"Cigar";Alice;01.03.2022\n2;March;Bruce;13.04.2022\n;;;',
        "Date,Word\nMarch 1, 2022,cigar\nApril 13, 2022,march",
        "saved,date,word\n2023-01-01,2022-03-01,cigar\n2023-01-01,2022-04-13,march",
        "| date | word |\n|---|---|\n| 2022/3/1 | cigar |\n| 2022/4/13 | march |",
        "3/1/2022\tcigar\n4/13/2022\tmarch",
        "1-Mar-22,cigar\n13-Apr-22,march",
        "2022 March 1 cigar\n2022-Apr-13 march",
        "1. March 1, 2022 - cigar\n2. April 13, 2022 - march",
        "Wordle #1,000, 1 March 2022: CIGAR\nWordle #1,001, 13 April 2022: MARCH",
        "20220301 cigar\n20220413 march",
        "2022-03-01T00:00:00Z,cigar\n2022-04-13 00:00,march",
        "Words as of 2022-05-01\n2022-03-01 cigar\n2022-04-13 march\nSaved 2022-05-02 by me",
        "date,word\n2022-03-01,cigar\n2022-03-02,\n2022-04-13,march",
        '"March 1";"2022: CIGAR"\n"April 13";"2022: MARCH"',
        "#,Date,Word,Editor\n1,2022-03-01,cigar,Alice\n2,2022-04-13,march,Bruce",
        f"```json\n// saved\n{json.dumps(dict(PAIRS))}\n```",
        dict(PAIRS),
        PAIRS,
        {word: day for day, word in PAIRS},
        {day: {"id": 1, "solution": word} for day, word in PAIRS},
        {"count": 2, "days": [{"word": w, "editor": "Alice", "print_date": d} for d, w in PAIRS]},
        {"format": "guesstree-history", "version": 1, "answers": dict(PAIRS)},
        "\n".join(json.dumps({"date": day, "answer": word}) for day, word in PAIRS),
    ],
)
def test_lists_as_people_save_them(content, read):
    assert read(content) == ANSWERS


def test_skipped_lines_are_named(read, caplog):
    assert read("2022-03-01 cigar\nrebut\n2022-04-13 march") == ANSWERS
    assert "line 2" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("01/01/2024 rebut\n01/02/2024 cigar", "line 2: 01/02/2024 is ambiguous.*YYYY-MM-DD"),
        ("22-01-23 cigar", "ambiguous"),
        ("13/01/2024 cigar\n01/14/2024 rebut", "line 1: 13/01/2024 is ambiguous"),
        ("2024-02-30 cigar", "line 1: 2024-02-30 is not a day"),
        ("2020-01-01 cigar", "since Wordle began"),
        ("2024-01-01 cigar rebut", "cannot tell which word"),
        ("2024-01-01 cigars", "not a word of five letters"),
        ("cigar\nrebut", "does not give its words dates"),
        (["cigar", "rebut"], "does not give its words dates"),
        ('{"2024-01-01": ', "not valid JSON"),
    ],
)
def test_unclear_lists_are_refused(content, message, read):
    with pytest.raises(FileError, match=message):
        read(content)
