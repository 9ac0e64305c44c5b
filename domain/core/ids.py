"""Ids, and how names become them."""

import re
import unicodedata
from hashlib import sha256

from anyascii import anyascii

from domain.core.folding import name_key

_GAPS = re.compile(r"[\s_\u2010-\u2015\u2212]+")
_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")
_PUNCTUATION = re.compile(r"""[ .,:;!?"()\[\]<>/]+""")
_SPELT_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)
"""Latin letters that are not a plain one with an accent."""


def as_id(text: str) -> str:
    if _ID.fullmatch(text):
        return text
    return _GAPS.sub("-", unicodedata.normalize("NFKC", text).strip().lower())


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def _words_of(name: str) -> str:
    return _PUNCTUATION.sub("-", name_key(name).replace("+", " plus ").replace("&", " and ")).strip("-")


def id_of(name: str) -> str:
    """One id for every way to type a name, and another for each other name. Empty if it says nothing."""
    if _ID.fullmatch(id := as_id(name)):
        return id
    words = _words_of(name)
    if not words or _ID.fullmatch(words):
        return words
    # Many names sound alike in Latin letters, so a digest keeps them apart.
    sound = "-".join(re.findall(r"[a-z0-9]+", anyascii(words).lower()))[:40].strip("-")
    return f"{sound}-{sha256(words.encode()).hexdigest()[:8]}".lstrip("-")


def has_digest(name: str) -> bool:
    """Whether its id is no way to show it."""
    return not is_id(as_id(name)) and not is_id(_words_of(name))


def plain_id(name: str) -> str:
    """Of a character or topic; empty without Latin letters or digits.

    This must never change, since a party that moved in gets its ids from it again in a correction.
    """
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_SPELT_OUT)
    letters = letters.encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:50]
