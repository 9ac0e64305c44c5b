"""Tokens, which are stored hashed and beside the journal."""

import hmac
import secrets
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.core.fields import Name
from domain.core.folding import caseless, spelt_like
from domain.refusal import Forbidden, Refusal
from projections.missing import Missing
from service.auth.access import Access
from service.auth.members import spelling
from service.backups.withdrawals import update_backups
from service.campaign_store import CampaignStore
from service.journal.journal import Journal
from service.now import now
from service.storage.database import Database
from service.storage.rewinds import may_know_lost
from service.storage.tables.settings import ADMIN, SettingTable
from service.storage.tables.tokens import Role, TokenTable, TokenView, token_to_admit

Members = Annotated[tuple[Name, ...], Meta(max_length=1_000, description="Those that a bot acts for.")]
Existing = Annotated[
    bool | None,
    Meta(
        description="True gives a member another token. False refuses any name that is taken. Left out, a "
        "GM's or player's name that is taken is refused unless it is spelt exactly so and has that role."
    ),
]


class Unauthorised(Refusal):
    pass


class TokenRequest(Struct):
    """Tokens that share a `name` are one member."""

    role: Role
    name: Name
    members: Members = ()
    existing: Existing = None


class Links(Struct):
    members: Members


class IssuedToken(Struct):
    id: str
    token: str
    role: Role
    name: str


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _new_token() -> str:
    return f"ql_{secrets.token_urlsafe(32)}"


def issue(
    journal: Journal, role: Role, name: str, members: tuple[str, ...] = (), token: str | None = None
) -> IssuedToken:
    """`name` is used exactly as given."""
    if members and role != "bot":
        raise Refusal("Only a token with the role `bot` acts for `members`.")
    members = tuple(spelling(journal, member) for member in members)
    issued = IssuedToken(secrets.token_hex(6), token or _new_token(), role, name)
    view = TokenView(issued.id, role, name, now(), None, list(members))
    TokenTable(journal.database).add(journal.id, _hash(issued.token), view)
    return issued


def issued_as(database: Database, token: str) -> IssuedToken | None:
    found = TokenTable(database).find_live(_hash(token))
    return IssuedToken(found.id, token, found.role, found.name) if found else None


def campaign_of(database: Database, token: str) -> str | None:
    found = TokenTable(database).find_live(_hash(token))
    return found.campaign if found else None


def replace_only_token(journal: Journal, token: str) -> str:
    """For a campaign that is not listed yet. Gives the token's id."""
    (only,) = tokens(journal)
    TokenTable(journal.database).set_hash(journal.id, only.id, _hash(token))
    return only.id


def tokens(journal: Journal) -> list[TokenView]:
    return TokenTable(journal.database).of_campaign(journal.id)


def _find(known: list[TokenView], id: str) -> TokenView:
    if (found := next((token for token in known if token.id == id), None)) is None:
        raise Missing(f"There is no token with the id '{id[:40]}'.")
    return found


def link(journal: Journal, id: str, members: tuple[str, ...]) -> TokenView:
    members = tuple(spelling(journal, member) for member in members)
    with journal.database.transaction():
        journal.database.lock_campaign(journal.id)
        if (token := _find(tokens(journal), id)).role != "bot":
            raise Refusal("Only a token with the role `bot` acts for `members`.")
        TokenTable(journal.database).set_members(journal.id, id, members)
    update_backups(journal.database, [journal.id])
    return replace(token, members=list(members))


def revoke(journal: Journal, id: str) -> None:
    with journal.database.transaction():
        journal.database.lock_campaign(journal.id)
        _find(known := tokens(journal), id)
        if not any(token.role == "gm" and token.id != id and not token.revoked_at for token in known):
            raise Refusal("This is the campaign's last GM token. Make another before revoking it.")
        TokenTable(journal.database).revoke(journal.id, id, now())
    update_backups(journal.database, [journal.id])


def admit(
    store: CampaignStore, token: str, campaign: str, acting_for: str | None = None, at_once: bool = False
) -> Access:
    """With `at_once`, a campaign that needs a new index raises `Unindexed`, and is not indexed here.

    Its query is unguarded, so a caller that does not go on to write must `check_in_place`.
    """
    if (found := token_to_admit(store.database, _hash(token))) is None:
        raise Unauthorised("This token is unknown or revoked. Ask the GM for a new one.")
    if found.campaign != campaign:
        raise Missing("This token knows no such campaign.")
    newest, confirmed = found.fingerprint.number, True
    if (journal := store.unchanged(campaign, found.fingerprint)) is None:
        if at_once:
            store.require_indexed(campaign, found.fingerprint.stamp)
        journal = store.journal(campaign)
        if not (confirmed := journal.confirm(found.fingerprint)):
            journal = store.journal(campaign)
    may_repeat = not confirmed or newest <= found.lost_through
    access = Access(
        journal,
        found.name,
        found.role,
        token=found.id,
        newest=newest,
        fingerprint=found.fingerprint if confirmed else None,
        renumbered=may_repeat and may_know_lost(store.database, campaign, found.id),
    )
    if acting_for is None:
        return access
    return (
        _seeing_as(access, acting_for)
        if found.role == "gm"
        else _acting_for(access, acting_for, found.members)
    )


def _seeing_as(gm: Access, name: str) -> Access:
    """A player who is named on a sheet counts, so that the GM can look before inviting them."""
    players = [token.name for token in tokens(gm.journal) if token.role == "player" and not token.revoked_at]
    players += (c.player for c in gm.head().campaign.characters.peek() if c.player)
    if (member := spelling(gm.journal, name)) not in players:
        raise Forbidden(f"Nobody called “{name[:200]}” plays in this campaign.")
    return replace(gm, member=member, role="player", onlooker=True)


def _acting_for(bot: Access, name: str, linked: list[str]) -> Access:
    # Accents count here, or a stranger in the chat could pass for a member.
    alike = (member for member in spelt_like(name, linked) if caseless(member) == caseless(name))
    if (member := next(alike, None)) is None:
        raise Forbidden("`as` is for the GM, or for a bot with a member that the GM has linked to it.")
    is_gm = any(t.name == member and t.role == "gm" and not t.revoked_at for t in tokens(bot.journal))
    return replace(bot, member=member, role="gm" if is_gm else "player", via=bot.member)


def make_admin_token(store: CampaignStore, replace: bool = False) -> str | None:
    """A new admin token, unless there is one already."""
    token, settings = _new_token(), SettingTable(store.database)
    if replace:
        settings.put([(ADMIN, _hash(token))])
        update_backups(store.database, [])
    else:
        settings.put_if_absent([(ADMIN, _hash(token))])
    return token if settings.get(ADMIN) == _hash(token) else None


def require_admin(store: CampaignStore, token: str, configured: str | None) -> None:
    expected = _hash(configured) if configured else SettingTable(store.database).get(ADMIN) or ""
    if not hmac.compare_digest(_hash(token), expected):
        raise Unauthorised(
            "This needs the admin token: QUESTLEDGER_ADMIN_TOKEN, or the one that the first start printed."
        )
