"""Text as it is compared: the same in any letter case and width, and with or without accents."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from anyascii import anyascii

_APOSTROPHES = "`\u02b9\u02bb\u02bc\u02bd\u05f3\u2032"
_OPTIONAL_MARKS = ("COMBINING", "ARABIC", "HEBREW", "VARIATION")
_GAPS = re.compile(r"[\s_-]+")


def _plain(letter: str) -> str:
    """Other scripts are not transliterated, and keep the marks that make another letter, as in й or ガ."""
    name, category = unicodedata.name(letter, ""), unicodedata.category(letter)
    if letter in _APOSTROPHES:
        return "'"
    if name.startswith("LATIN") or category in ("Pd", "Pi", "Pf") or letter in "\u201a\u201e\u2212":
        return anyascii(letter).lower() or letter
    if name.startswith("GREEK") or letter in "ёѐѝ":
        return unicodedata.normalize("NFD", letter)[0]
    optional = category == "Mn" and name.startswith(_OPTIONAL_MARKS) and "KANA" not in name
    return "" if optional or category == "Cf" else letter


class _PlainLetters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _plain(chr(code)))


_PLAIN = _PlainLetters()


def caseless(text: str) -> str:
    """The first half of `fold`, which keeps accents."""
    # NFKC would make a space and a mark of the acute accent that people type for an apostrophe.
    narrow = unicodedata.normalize("NFKC", text.replace("\u00b4", "'"))
    return " ".join(unicodedata.normalize("NFC", narrow.casefold()).split())


def fold(text: str) -> str:
    if text.isascii():
        # A search folds every text that it reads, and most are such.
        return " ".join(text.lower().split()).replace("`", "'")
    return caseless(text).translate(_PLAIN)


def name_key(name: str) -> str:
    """The same for every way to type one name: apostrophes may be left out, and hyphens are spaces."""
    return _GAPS.sub(" ", fold(name).replace("'", "")).strip()


@lru_cache(maxsize=16)
def _words_of(typed: str) -> tuple[str, ...]:
    return tuple(fold(typed).split())


def has_words(text: str, typed: str) -> bool:
    """Whether the text has every word that was typed, in any order. Part of a word is enough."""
    return all(map(fold(text).__contains__, _words_of(typed)))


def spelt_like(typed: str, names: Collection[str]) -> list[str]:
    """The names that are nearest: the very same, or in another case, or with other accents."""
    for form in (str, caseless, fold):
        wanted = form(typed)
        if found := [name for name in dict.fromkeys(names) if form(name) == wanted]:
            return found
    return []
