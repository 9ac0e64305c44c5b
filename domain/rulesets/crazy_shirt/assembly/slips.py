"""Homebrew that would fit its schema, and then not do what the GM meant."""

from msgspec.structs import fields

from domain.core import Refusal
from ..downtime.addiction import Drug
from ..engine import Hook
from ..equipment import Item
from ..gear.use import uses_of
from ..hooks.lasting import End, ShakeOff
from ..magic.spell import Spell


def refuse_slips(entry: object, kind: str, id: str) -> None:
    if isinstance(entry, Drug):
        ends = any(isinstance(effect, End | ShakeOff) for effect in entry.effects)
        if entry.lingers and not entry.seconds and not ends:
            endless = Refusal("A dose would never wear off. Say how many `seconds` it lasts.")
            raise endless.at("entries", kind, id, "seconds")
    elif isinstance(entry, Item):
        for index, effect in enumerate(entry.effects):
            if isinstance(effect, Hook) and effect.at == "gained" and effect not in uses_of(entry):
                idle = Refusal("Nothing happens on gaining an item. Have this effect run when it is 'used'.")
                raise idle.at("entries", kind, id, "effects", index, "at")
    elif isinstance(entry, Spell):
        for index, step in enumerate(entry.does):
            for field in fields(step):
                if field.required and getattr(step, field.name) == "":
                    blank = Refusal(f"Give the `{field.name}`: a number, or dice such as 1d10.")
                    raise blank.at("entries", kind, id, "does", index, field.name)
