"""Members' names, which mean the same in any letter case and width, and with or without accents."""

from domain.core.folding import spelt_like
from domain.refusal import Refusal
from service.journal.journal import Journal
from service.storage.tables.tokens import TokenTable


def people(journal: Journal) -> list[str]:
    """Those who hold a token, or for whom a bot acts. The bot itself is nobody."""
    tokens = TokenTable(journal.database).of_campaign(journal.id)
    return [name for token in tokens for name in (token.members if token.role == "bot" else [token.name])]


def spelling(journal: Journal, name: str) -> str:
    """As a token or a character's `player` already spells it, if one does."""
    known = [c.player for c in journal.head().campaign.characters.peek() if c.player]
    found = spelt_like(name, [*known, *TokenTable(journal.database).member_names(journal.id)])
    if found[1:]:
        raise Refusal(f"“{name}” could be the member {' or '.join(found)}. Spell it as one of them does.")
    return found[0] if found else name
