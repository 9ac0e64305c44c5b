"""What a correction would mean today, in at most five plain sentences."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from domain.core.audience import Viewer
from domain.core.currency import Currency
from domain.core.event import Names, Weight, listed, spoken
from domain.core.knowledge import fight_known_to
from domain.core.state import Campaign, Character
from domain.core.wording import PLURAL, goods, is_adjective, number_words, telling_steps, words
from domain.corrections.walk import Change
from domain.history.story import sight
from projections.differences import Difference
from projections.events import names_in

MOST_SENTENCES = 5
_PHRASES_A_SENTENCE = 3
_ESTATE = 3
"""The rank of money, debts and notable things."""

Dates = Callable[[int], str]

_EFFECT_RANKS = {"injury": 1} | dict.fromkeys(
    (
        "condition",
        "state",
        "hunger",
        "housing",
        "addiction",
        "withdrawal",
        "curse",
        "bleeding",
        "drug",
        "disease",
    ),
    2,
)
_MIRRORS = frozenset(("row", "wound", "stance", "load"))
_TIMERS = {"recovery": "recovers", "rent": "owes rent", "hunger": "collapses from hunger"}
_VERB = re.compile(r"is (not )?|has |does not have |")


class Phrase(NamedTuple):
    """Follows a character's name. Those of lower rank matter more."""

    rank: int
    text: str
    on_part: tuple[str, int] | None = None
    """Which number of one part of the body changes, and by how much."""


def _more(amount: int, what: str) -> str:
    return f"has {abs(amount):,} {'more' if amount > 0 else 'less'} {what}"


def _moved(amount: int, label: str) -> str:
    """A GM's word has no known singular, and "1 less death failures" will not do."""
    if PLURAL.search(label):
        return f"has {label} {'up' if amount > 0 else 'down'} by {abs(amount):,}"
    return _more(amount, label)


def _effect(kind: str, label: str, gained: bool) -> Phrase | None:
    """By its label on the sheet. None for effects that only mirror a number, such as a band of blood loss."""
    if kind in _MIRRORS:
        return None
    rank = _EFFECT_RANKS.get(kind, 4)
    if rank == 2 and kind != "bleeding" and is_adjective(label):
        return Phrase(rank, f"is {'' if gained else 'not '}{label[0].lower()}{label[1:]}")
    what = "" if kind in label.lower() else f"the {'condition' if kind == 'state' else spoken(kind)} "
    return Phrase(rank, f"{'has' if gained else 'does not have'} {what}“{label}”")


def _number(path: list[str], label: str, change: int) -> Phrase | None:
    """None for a number that has no plain name."""
    most = "maximum " * (path[-1] == "max")
    match [step for step in path if step not in ("now", "max")]:
        case ["inventory", *_]:
            return Phrase(4, f"has {goods(abs(change), label)} {'more' if change > 0 else 'fewer'}")
        case ["body", part]:
            return _on_part(change, f"{most}HP", spoken(part))
        case ["parts", part, what]:
            return _on_part(change, most + words(what), spoken(part))
        case ["skills", *_]:
            return Phrase(7, _more(change, f"in {label}"))
        case ["ammunition", weapon]:
            return Phrase(6, _more(change, f"ammunition in the {words(weapon)}"))
        case steps if "_" not in path[-1] and len(telling_steps(steps)) == 1:
            return Phrase(5 if path[-1] == "now" else 7, _moved(change, label))
    return None


def _on_part(change: int, what: str, part: str) -> Phrase:
    return Phrase(
        7 if what.startswith("maximum") else 5, _more(change, f"{what} in the {part}"), (what, change)
    )


def _timer(line: Difference, date: Dates) -> Phrase | None:
    was, now = ((value or {}).get("due_day") for value in (line.before, line.after))
    if not (was and now) or was == now or not (verb := _TIMERS.get(line.path.partition(".")[0])):
        return None
    return Phrase(6, f"{verb} on {date(now)}, not {date(was)}")


def _phrase(line: Difference, date: Dates, name: Names) -> Phrase | None:
    currency = name.currency
    path, before, after = line.path.split("."), line.before, line.after
    if line.kind == "record":
        return None
    if line.kind == "character":
        return Phrase(0, "is in the campaign" if after else "was never in the campaign")
    if line.kind == "timer":
        return _timer(line, date)
    if line.path == "alive":
        return Phrase(0, "is alive" if after else "is dead")
    if line.kind == "sheet" and path[0] == "things":
        return Phrase(_ESTATE, f"has {after}" if after else f"does not have {before}")
    if line.kind == "sheet" and path[0] == "debts":
        more = (after or {}).get("owed_cents", 0) - (before or {}).get("owed_cents", 0)
        return (
            Phrase(_ESTATE, f"owes {currency.tell(abs(more))} {'more' if more > 0 else 'less'}")
            if more
            else None
        )
    if path[0] == "effects":
        return None if before and after else _effect(path[1], line.label, bool(after))
    if not all(type(value) in (int, type(None)) for value in (before, after)):
        return None
    change, label = (after or 0) - (before or 0), number_words(line.path, name.of)
    if line.kind == "reputation":
        return Phrase(6, _more(change, "reputation" + "".join(f" with {spoken(x)}" for x in path[1:])))
    if line.path == "money_cents":
        return Phrase(_ESTATE, f"has {currency.tell(abs(change))} {'more' if change > 0 else 'less'}")
    if path[0] == "inventory" and not (before and after):
        return Phrase(4, f"has {goods(after, label) if after else f'no {label}'}")
    return _number(path, label, change) if before is not None and after is not None else None


def _rescheduled(
    changes: Sequence[Change], who: Character, viewer: Viewer, date: Dates, currency: Currency
) -> Phrase | None:
    """The first thing of note that happens to them on another day, such as leaving hospital."""
    name = Names(lambda id: "\0" * (id == who.id), currency)
    days: tuple[dict[str, list[int]], ...] = {}, {}
    for change in changes:
        versions = (change.old, change.old_day), (change.revision.line, change.new_day)
        for found, (line, start) in zip(days, versions, strict=True):
            for event in seen.events if (seen := sight(line, viewer)) else ():
                if event.weight >= Weight.NOTABLE and getattr(event, "character", None) == who.id:
                    found.setdefault(event.text(name), []).append(start + event.day)
    for text, was in days[0].items():
        now = days[1].get(text, [])
        is_news = text.startswith("\0 ") and not text.startswith("\0 cannot ") and "  " not in text
        if is_news and len(now) == len(was) and now != was:
            old, new = next(pair for pair in zip(was, now, strict=True) if pair[0] != pair[1])
            return Phrase(2, f"{text[2:]} on {date(new)}, not {date(old)}")
    return None


def _clock(today: Campaign[Any], would_be: Campaign[Any], date: Dates) -> Iterator[str]:
    if today.day != would_be.day:
        yield f"Today's date moves from {date(today.day)} to {date(would_be.day)}."
    elif today.time_of_day != would_be.time_of_day:
        yield f"The clock moves from {today.time_of_day} to {would_be.time_of_day}."


def _turns(today: Campaign[Any], would_be: Campaign[Any], viewer: Viewer) -> Iterator[str]:
    was, now = (
        {f.id: fight_known_to(each, f, viewer).acting for f in each.fights.peek() if viewer.sees(f.seen_by)}
        for each in (today, would_be)
    )
    for id, turn in now.items():
        if id not in was:
            yield "A fight is going on."
        elif turn and turn != was[id]:
            yield f"It is {would_be.characters.items[turn].name}'s turn."
    if was.keys() - now.keys():
        yield "A fight is no longer going on."


def _verb(phrase: Phrase) -> str:
    return match[0] if (match := _VERB.match(phrase.text)) else ""


def _sentence(subject: str, phrases: Sequence[Phrase]) -> str:
    clauses = []
    for verb, group in groupby(phrases, _verb):
        rests = [phrase.text.removeprefix(verb) for phrase in group]
        clauses += [verb + listed(rests, "or" if "not" in verb else "and")] if verb else rests
    # "…on 3 May, not 9 May, and has…" needs the comma.
    joined = f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[1:] else clauses[0]
    return f"{subject} {joined}."


def _summed(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """With one phrase for all the parts that are worse off, and one for those that are better."""
    alike: dict[tuple[str, bool], list[tuple[Phrase, int]]] = {}
    for phrase in phrases:
        if phrase.on_part:
            what, change = phrase.on_part
            alike.setdefault((what, change > 0), []).append((phrase, change))
        else:
            yield phrase
    for (what, _), parts in alike.items():
        first, total = parts[0][0], sum(change for _, change in parts)
        yield (
            Phrase(first.rank, _more(total, f"{what} across {len(parts)} body parts")) if parts[1:] else first
        )


class _Story(NamedTuple):
    character: Character
    phrases: list[Phrase]
    whole: bool
    """The phrases tell all that changes for them."""


def _story(
    who: Character, lines: Sequence[Difference], date: Dates, name: Names, moved: Phrase | None
) -> _Story:
    found = [_phrase(line, date, name) for line in lines]
    if fate := [phrase for phrase in found if phrase and phrase.rank == 0]:
        # Whoever dies or comes back to life gets that alone told, without their numbers.
        return _Story(who, fate, len(found) == 1 or not who.alive)
    if who.npc:
        return _Story(who, [], not found)
    if not who.alive:
        # What the dead own and owe still matters to their heirs.
        estate = [phrase for phrase in found if phrase and phrase.rank == _ESTATE]
        return _Story(who, estate, len(estate) == len(found))
    phrases = sorted(_summed(list(dict.fromkeys(filter(None, (*found, moved))))), key=lambda p: p.rank)
    # A count that no sheet shows is worth a mention only where nothing else is told.
    untold = [line for line, phrase in zip(lines, found, strict=True) if phrase is None]
    return _Story(who, phrases, all(phrases and line.kind == "record" for line in untold))


def summary(
    today: Campaign[Any],
    would_be: Campaign[Any],
    diff: Sequence[Difference],
    changes: Sequence[Change],
    viewer: Viewer,
    date: Dates,
) -> list[str]:
    sentences, name = list(_clock(today, would_be, date)), names_in(would_be, viewer)
    lines: dict[str | None, list[Difference]] = {}
    for line in diff:
        lines.setdefault(line.character, []).append(line)
    stories = []
    for who in (today.characters.items | would_be.characters.items).values():
        is_hero = not who.npc and viewer.sees(today.hidden.get(who.id))
        if is_hero or who.id in lines:
            moved = (
                _rescheduled(changes, who, viewer, date, would_be.currency)
                if is_hero and not sentences
                else None
            )
            stories.append(_story(who, lines.get(who.id, ()), date, name, moved))
    told = sorted((s for s in stories if s.phrases), key=lambda s: (s.character.npc, s.phrases[0].rank))
    untold = [story.character for story in stories if not story.whole]
    room = MOST_SENTENCES - 1 - len(sentences)
    most = min(max(room // max(len(told), 1), 1), 2) * _PHRASES_A_SENTENCE
    for who, phrases, _ in told[:room]:
        starts = range(0, min(len(phrases), most), _PHRASES_A_SENTENCE)
        sentences += (_sentence(who.name, phrases[at : at + _PHRASES_A_SENTENCE]) for at in starts)
        untold += [who] * (len(phrases) > most)
    untold += (story.character for story in told[room:])
    sentences = [*sentences, *_turns(today, would_be, viewer)][: MOST_SENTENCES - 1]
    if heroes := [who.name for who in untold if not who.npc]:
        first = f"What changes for {listed(heroes) if len(heroes) <= 3 else 'the party'} is in the detail."
        return [*sentences, "The rest is in the detail." if sentences else first]
    if sentences:
        return [*sentences, "Nothing else changes today for the players' characters."]
    elsewhere = diff or today.options != would_be.options
    return [
        "Nothing changes today for the players' characters.",
        *["Any other change is in the detail."] * bool(elsewhere),
    ]
