"""Words that people type, kept beside the journal so that they can be redacted."""

import re
import secrets
from hashlib import sha256

import msgspec

from domain.core.fields import PROSE_MARK
from domain.corrections.prose import REFERENCE
from service.storage.tables.prose import Passages, ProseTable

REDACTED = "[redacted]"


def _salt() -> str:
    return secrets.token_hex(16)


def digest_of(salt: str, words: str) -> str:
    return sha256(f"{salt}\n{words}".encode()).hexdigest()


def digests_in(json: bytes) -> list[str]:
    return list(dict.fromkeys(references_in(json)))


def references_in(json: bytes) -> list[str]:
    """The digest of each reference, repeats included."""
    return [digest.decode() for digest in REFERENCE.findall(json)]


def without_prose(json: bytes) -> bytes:
    return REFERENCE.sub(b"", json)


def fill(json: bytes, passages: Passages) -> bytes:
    """Put the words in place of each reference in a JSON document."""

    def words(reference: re.Match[bytes]) -> bytes:
        return msgspec.json.encode(passages.get(reference[1].decode(), ("", REDACTED))[1])[1:-1]

    return REFERENCE.sub(words, json)


class Typed:
    """The prose of one request."""

    def __init__(self) -> None:
        self.passages: Passages = {}

    def keep(self, words: str) -> str:
        salt = _salt()
        digest = digest_of(salt, words)
        self.passages[digest] = salt, words
        return PROSE_MARK + digest


class Prose(ProseTable):
    def fill(self, json: bytes, unstored: Passages | None = None) -> bytes:
        return fill(json, self.find(digests_in(json)) | (unstored or {})) if REFERENCE.search(json) else json
