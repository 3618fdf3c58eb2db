import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstree.games.lists.wordlists import read_weights, read_words
from guesstree.rules.spelling import Spelling
from guesstree.runtime.errors import FileError

WORDS = ["rebut", "cigar", "señor"]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "list").write_bytes(text.encode())
        return tmp_path / "list"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffREBUT\r\n\r\n Cigar \r\nsen\u0303or\r\nrebut",
        "# mine\nrebut # good\n// more\ncigar\nseñor\n",
        "word\nrebut\ncigar\nseñor",
        "Words\nrebut\ncigar\nseñor",
        "Favourites\n---\nrebut\ncigar\nseñor",
        "My five letter words\n\nrebut\ncigar\nseñor\nLast changed in May",
        "Great words\nrebut\ncigar\nseñor",
        "list of valid words\nrebut\ncigar\nseñor",
        "Answers so far:\nrebut, cigar, señor",
        "rebut,cigar,señor,",
        "rebut cigar\tseñor",
        "rebut cigar\nseñor",
        "rebut;cigar\nseñor;",
        "- rebut\n- cigar\n- señor",
        "1. rebut\n2. cigar\n3. señor",
        '"rebut"\n"cigar"\n"señor"',
        "['rebut', 'cigar', 'señor']",
        '[\n "rebut",\n "cigar", "se\\u00f1or"]',
        '```json\n["rebut", "cigar", "señor"]\n```',
        '{"name": "mine", "words": ["rebut", "cigar", "señor"]}',
        '[{"word": "rebut"}, {"word": "cigar"}, {"word": "señor"}]',
        "3\nrebut/SM\ncigar\nseñor/12,7 po:noun",
        "word,part\nrebut,verb\ncigar,noun\nseñor,noun",
        "date,no,answer\n2021-06-19,#N/A,rebut\n2021-06-20,1,cigar\n2021-06-21,2,señor",
        "2021-06-19 rebut\n2021-06-20 cigar\n2021-06-21 señor",
        "REBUT #0 6/19/21\nCIGAR #1 6/20/21\nSEÑOR #2 6/21/21",
        "| word | count |\n|---|---|\n| rebut | 1 |\n| cigar | 2 |\n| señor | 3 |",
    ],
)
def test_layouts_give_the_same_words(saved, text):
    assert read_words(saved(text)) == WORDS
    assert read_words(saved(text), length=5) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("words", ["words"]),
        ("guess\nhello", ["guess", "hello"]),
        ("guess,hello\nworld,apple", ["guess", "hello", "world", "apple"]),
        ("words\nab-cd\nbbbbb\nccccc\nddddd", ["ab-cd", "bbbbb", "ccccc", "ddddd"]),
        ("10007\n10009", ["10007", "10009"]),
        ("10007,10009\n10037,10039", ["10007", "10009", "10037", "10039"]),
        ("prime\n10007\n10009", ["10007", "10009"]),
        ("10007,0.5\n10009,12", ["10007", "10009"]),
        ("[10007, 10009]", ["10007", "10009"]),
        ("8/4=2\n2 × 3 = 6\n1+2=3 9−1=8", ["8/4=2", "2*3=6", "1+2=3", "9-1=8"]),
        ('equation,weight\n\'8/4=2,1\n="1+2=3",2', ["8/4=2", "1+2=3"]),
        ("λόγος\nΛΌΓΟΣ", ["λόγοσ"]),
        ("🍎🍌\n🍌🍎", ["🍎🍌", "🍌🍎"]),
    ],
)
def test_words_that_look_like_something_else(saved, text, words):
    assert read_words(saved(text)) == words


def test_one_length_from_a_dictionary(saved, caplog):
    path = saved("12345\na\nrebut/S\ndon't\nice cream\ncigar\nhorses\nseñor\nrebut")
    assert read_words(path, length=5) == WORDS
    for note in ("line 1: skipped '12345'", "3 words not of 5", "don't", "more than once: rebut"):
        assert note in caplog.text


def test_folding_reports_what_it_merged(saved, caplog):
    path = saved("cañón\ncanon\ncanón")
    assert len(read_words(path)) == 3
    assert read_words(path, spelling=Spelling("es", True)) == ["cañon", "canon"]
    assert "merged canon = canón" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rebut\n\ncat\ncigar", "line 3: 'cat' has 3 tiles, but 'rebut' has 5; length picks"),
        ("cat\nrebut\ncigar", "line 1: 'cat'"),
        ("rebut\ncigar\nCat", "line 3: 'Cat'"),
        ("rebut cat\ncigar señor", "line 1: 'cat'"),
        ('["rebut", "cat"]', "item 2: 'cat'"),
        ("a\nb", "line 1: 'a' is no word of 2 to 10"),
        ("abc\na:c", "line 2: 'a:c' holds ':'"),
        ("# nothing", "holds no words"),
        ("[]", "holds no words"),
        ('["rebut", "cig', "not valid JSON"),
        ('["rebut", null]', "item 2: null is not a word"),
        ('{"a": ["rebut"], "b": ["cigar"]}', "several lists"),
        ("words\nrebut\ncigar", "line 1: 'words' may be a header or a word"),
        ("namen,werte\nrebut,1\ncigar,2", "line 1: 'namen' may be a header or a word"),
        ("rebut,verb,1\ncigar,noun,2", "which column"),
    ],
)
def test_bad_lists(saved, text, message):
    with pytest.raises(FileError, match=message):
        read_words(saved(text))


@pytest.mark.parametrize(
    "text",
    [
        "rebut,0.5\ncigar,1200",
        "word,weight\nrebut,.5\ncigar,1.2e3",
        "token,count\nrebut,0.5\ncigar,1200\nTotal,1200.5",
        "sep=;\nMy list;\nWort;Häufigkeit\nrebut;0,5\ncigar;1.200,0\n;",
        "rebut 0,5\ncigar 1200",
        "rebut: 0.5\ncigar: 1200",
        "0.5\trebut\n1 200\tcigar",
        'rank,word,frequency\n2,rebut,50%\n1,cigar,"1,200.0"',
        "rebut,0.25\ncigar,1200\nREBUT,0.25\ncat,7",
        '{"rebut": 0.5, "cigar": 1200}',
        '[["rebut", 0.5], ["cigar", 1200]]',
        '[{"id": 1, "weight": 0.5, "word": "rebut"}, {"word": "cigar", "weight": "1200"}]',
    ],
)
def test_layouts_give_the_same_weights(saved, text):
    assert read_weights(saved(text), 5) == {"rebut": 0.5, "cigar": 1200}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rebut\ncigar", "line 1: 'rebut' has no weight"),
        ("rebut,1\ncigar\nseñor,2", "line 2: 'cigar' has no weight"),
        ('{"7": "rebut", "3": "cigar"}', "'rebut' has no weight"),
        ("rebut,1\ncigar,-2", "line 2: .* 0 or more"),
        ("word,weight\nrebut,nan", "line 2: .* 0 or more"),
        ("rebut,1e999", "line 1: .* 0 or more"),
        ("rebut;0,5\ncigar;0.5", "line 2: .* 0 or more"),
        ("rebut;1,234\ncigar;56", "line 1: 1,234 is ambiguous; write 1234 or 1,2340"),
        ("rebut;1.234\ncigar;56", "1.234 is ambiguous"),
        ("rebut,0,5\ncigar,1,5", "several numbers"),
        ("word,weight\nrebut,0,5\ncigar,1,5", "line 2: .*several numbers"),
        ("word,weight\nrebut,1\ncigar,1,5\nseñor,2", "line 3: .*several numbers"),
    ],
)
def test_bad_weights(saved, text, message):
    with pytest.raises(FileError, match=message):
        read_weights(saved(text), 5)


PIECES = [*"\n\n\n,,;\t \"'#/[]{}:=|-.", "word", "weight", "rebut", "Cigar", "12", "0.5", "1+2=3"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.sampled_from([None, 5]))
def test_any_text_gives_words_or_a_clear_error(tmp_path_factory, pieces, length):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_text("".join(pieces))
    try:
        assert len(set(map(len, read_words(path, length)))) == 1
        assert min(read_weights(path, 5).values()) >= 0
    except FileError as error:
        assert str(path) in str(error)
        assert "\n" not in str(error)
