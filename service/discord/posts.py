"""What one of the channel's messages should say now. It is made from the public view, each time afresh."""

from msgspec import Struct

from domain.core.audience import PUBLIC
from projections.discord import fit
from projections.events import names_in
from projections.markdown import escape
from service.auth.access import Access
from service.auth.linked import writing_role
from service.discord.chat import Button, Message
from service.discord.fallbacks import NOT_SHOWN, or_else
from service.discord.fights import fight_message, open_fight, turn_of
from service.discord.lines import address_lines, shown
from service.discord.rulings import dispute_buttons
from service.storage.tables.discord_links import LinkTable
from service.storage.tables.discord_posts import Post

_LOST = "*What was here was lost when the campaign was restored from a backup.*"


class Written(Struct, frozen=True):
    message: Message
    turn: str | None = None
    ping: Message | None = None
    """For those who asked to be told of that turn."""


def _ping(public: Access, character: str, name: str) -> Message | None:
    journal, player = public.journal, public.head().campaign.characters.items[character].player
    asking = [link for link in LinkTable(journal.database, journal.id).all() if link.notify]
    accounts = [
        link.account
        for link in asking
        if (link.member == player if player else writing_role(journal, link.member) == "gm")
    ]
    mentions = " ".join(f"<@{account}>" for account in accounts)
    return Message(f"{mentions} It is {escape(name)}'s turn.", pings=accounts) if accounts else None


def _buttons(public: Access, address: str) -> list[Button]:
    """The GM's two answers, on a dispute that is open."""
    entry = shown(public, address)
    if entry is None or entry.command["type"] != "dispute":
        return []
    contested = shown(public, str(entry.command["entry"]))
    mine = [d for d in contested.disputes if d.id == entry.entry] if contested else []
    return dispute_buttons(mine[0]) if mine and mine[0].status == "open" else []


def write(public: Access, post: Post) -> Written:
    """If it cannot be written, a notice takes its place: what an edit was to take out must not stay."""
    return or_else(lambda: _written(public, post), Written(Message(NOT_SHOWN)))


def _written(public: Access, post: Post) -> Written:
    campaign, addresses = public.head().campaign, post.entries.split()
    name = names_in(campaign, PUBLIC)
    if not (addresses or post.fight):
        return Written(Message(_LOST))
    if post.fight:
        fight = open_fight(public, campaign, post.fight) if post.open else None
        message = fight_message(public, campaign, fight, addresses, name)
        if fight is None or fight.turn is None:
            return Written(message)
        return Written(message, turn_of(fight), _ping(public, fight.turn, name(fight.turn)))
    lines, highest = [], 0
    for address in addresses:
        # After a correction or a dispute come the older entries that it is about.
        is_quoted = not address.isdigit() or int(address) < highest
        told = address_lines(public, address, name)
        lines += [f"> {told[0]}"] if is_quoted else told
        highest = highest if is_quoted else int(address)
    return Written(Message(fit(lines), [or_else(lambda: _buttons(public, addresses[0]), [])]))
