"""One spelling for each word, however it was typed. A tile is one character of it, or a digraph."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from guesstree.rules.digraphs import digraphs_of, in_tiles
from guesstree.runtime.errors import OptionError

SYMBOLS = "0123456789+-*/=()²³"

_TYPED_EQUATION = re.compile(r"[-+*/()²³^xX×÷−–0-9\s]*=[-+*/=()²³^xX×÷−–0-9\s]*")
_SIGNS = str.maketrans("xX×÷−–", "***/--")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_FINAL_FORMS = str.maketrans("ςךםןףץ", "σכמנפצ")
_DOTLESS_I = ("tr", "az")
# Accents, and the vowel points of Hebrew and Arabic. In other scripts, marks are letters.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]")
_JAMO = re.compile("[\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]")
_BETWEEN_JAMO = re.compile(f"(?={_JAMO.pattern})")
_STROKES = str.maketrans("øłđħ", "oldh")

# Letters that look accented, but have a place of their own in the language's alphabet.
OWN_LETTERS = {
    "az": "çğöşü",
    "be": "ёйў",
    "bg": "й",
    "bs": "čćđšž",
    "cs": "čřšž",
    "da": "åø",
    "de": "äöü",
    "eo": "ĉĝĥĵŝŭ",
    "es": "ñ",
    "et": "äõöšüž",
    "fi": "åäö",
    "fo": "áíóøúý",
    "gl": "ñ",
    "hr": "čćđšž",
    "hu": "öőüű",
    "is": "áéíóöúý",
    "lt": "ąčęėįšųūž",
    "lv": "āčēģīķļņšūž",
    "mk": "ѓќ",
    "mn": "ёй",
    "mt": "ċġħż",
    "nb": "åø",
    "nn": "åø",
    "no": "åø",
    "pl": "ąćęłńóśźż",
    "ro": "ăâîșțşţ",
    "ru": "й",
    "sk": "äčôšž",
    "sl": "čšž",
    "sq": "çë",
    "sr": "čćđšž",
    "sv": "åäö",
    "tk": "äçňöşüýž",
    "tr": "çğöşü",
    "uk": "їй",
    "vi": "ăâđêôơư",
}


class Spelling(NamedTuple):
    """A game's way of spelling. Call it on any text."""

    language: str | None = None
    fold_accents: bool = False
    digraphs: tuple[str, ...] = ()

    @staticmethod
    def of(language: str | None, fold_accents: bool, digraphs: Iterable[str] | None) -> "Spelling":
        """From a user's options. With no `digraphs` given, the language brings its own."""
        code = language_code(language)
        own = digraphs_of(digraphs, code, lambda text: spell(text, code, fold_accents))
        return Spelling(code, fold_accents, own)

    def __call__(self, text: str) -> str:
        word = spell(text, self.language, self.fold_accents)
        return in_tiles(word, self.digraphs) if self.digraphs else word


PLAIN = Spelling()


def language_code(language: str | None) -> str | None:
    """`pt` for `pt`, `PT` or `pt-BR`."""
    if language is None:
        return None
    if not (match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", language.lower())):
        raise OptionError(f"unknown language {language!r}; give its code, such as en, es or tr")
    return match[1]


def spell(text: str, language: str | None = None, fold_accents: bool = False) -> str:
    """Lower case, composed accents, no final forms; plain signs in an equation."""
    if text.isascii() and text.isalpha() and language not in _DOTLESS_I:  # most words of most lists
        return text.lower()
    text = narrowed(text)
    if "=" in text and _TYPED_EQUATION.fullmatch(text):
        return spell_equation(text)
    text = _composed(text.strip()).replace("İ", "i")
    if language in _DOTLESS_I:
        text = text.replace("I", "ı")
    word = text.lower()
    if word.isascii():
        return word
    word = _composed(word).translate(_FINAL_FORMS)
    if fold_accents:
        own = OWN_LETTERS.get(language or "", "")
        return "".join(_folded(letter, own) for letter in word)
    return word


def spell_equation(text: str) -> str:
    signs = "".join(narrowed(text).split()).translate(_SIGNS)
    return signs.replace("^2", "²").replace("^3", "³")


def narrowed(text: str) -> str:
    """East Asian keyboards type ASCII's characters in full width."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def is_equation(word: str) -> bool:
    """Whether the word has the look of an equation, true or not."""
    return word.count("=") == 1 and not word.strip(SYMBOLS)


def has_jamo(text: str) -> bool:
    """Whether it has Korean letters that Unicode would join into syllables."""
    return bool(_JAMO.search(text))


def _composed(text: str) -> str:
    """Accents join their letters, but each jamo stays a tile."""
    if unicodedata.is_normalized("NFC", text) or not has_jamo(text):
        return unicodedata.normalize("NFC", text)
    return "".join(unicodedata.normalize("NFC", part) for part in _BETWEEN_JAMO.split(text))


def _folded(letter: str, own: str) -> str:
    """The letter without its accents, but for those that make it one of `own`."""
    if letter in own:
        return letter
    parts = unicodedata.normalize("NFD", letter)
    for mark in parts[1:]:  # Vietnamese ậ is the letter â with a tone
        if (kept := unicodedata.normalize("NFC", parts[0] + mark)) in own:
            return kept
    return unicodedata.normalize("NFC", _ACCENTS.sub("", parts)).translate(_STROKES)
