"""A line for each entry of a book, from its row in the rule text."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from msgspec import Struct

from domain.core.display import capital
from domain.core.event import plural, spoken
from projections.rule_text import chapters

_LEFT_OUT = re.compile(
    r"id|price.*|added price|fee.*|points|kg|level|requires|mana|kind|tags|"
    r"available for|used by|cast by|held by|\d?d\d+"
)
_SAID_BARE = re.compile(
    r"effect.*|other|special|note|stats|injury|result|class|type|mode|use|once|while it lasts"
)
_WORDING = {
    "hp damage": "{} damage",
    "base": "{} damage",
    "per bullet": "+{} a bullet",
    "blood": "{} blood",
    "lucidity": "{} lucidity",
    "capacity": "holds {}",
    "round": "takes {}",
    "modes": "fires {}",
    "duration": "lasts {}",
    "ACC": "{} ACC",
    "heals a day": "heals {} a day",
    "lucidity a day": "{} lucidity a day",
    "roll": "{} roll",
    "hp": "{} hp",
    "move": "moves {} m",
    "gun": "{} against guns",
    "melee": "{} in melee",
}
_SPELT_OUT = {
    ("lasts", "next"): "for the next Action",
    ("lasts", "save"): "until a save ends it",
    ("lasts", "until up"): "until they get up",
    ("lasts", "once"): "once more",
    **{("reload", action): f"a {action} action to reload" for action in ("bonus", "main", "full")},
}
_COUNTED = {"hands": "hand", "actions": "action"}
_NOTHING = {"", "0", "none", "no", "instant", "-", "\u2013"}
_CITATION = re.compile(r"\s*\([^()]*(`|\.md)[^()]*\)|\s+in [a-z]+\.md| id\b|; see `skill\.[a-z-]+`")
_RULE = re.compile(r"\b[a-z]{3,}\.[a-z][a-z-]+")
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)+")
_MINUS = re.compile(r"(?<![\w)])-(?=\d)")


class Table(Struct, frozen=True):
    title: str
    rows: dict[str, dict[str, str]]


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.replace("†", "").strip().strip("|").split("|")]


@cache
def _tables(package: str) -> list[Table]:
    tables: list[Table] = []
    title, heads = "", [""]
    for line in "\n".join(chapters(package).values()).splitlines():
        if line.startswith("#"):
            title = line.strip("# †")
        elif line.startswith("| id |"):
            heads = _cells(line)
            tables.append(Table(title, {}))
        elif not line.startswith("|"):
            heads = []
        elif heads and not line.startswith("|-"):
            cells = _cells(line)
            tables[-1].rows[cells[0].strip("`")] = dict(zip(heads, cells, strict=False))
    return tables


def _phrase(name: str, cell: str) -> str:
    if cell == "yes":
        return name
    if (name, cell) in _SPELT_OUT:
        return _SPELT_OUT[name, cell]
    if name in _COUNTED and cell.isdigit():
        return plural(int(cell), _COUNTED[name])
    if name == "actions" and (cost := re.fullmatch(r"\+(\d+)|(\d+) next", cell)):
        added, owed = cost.groups()
        if owed:
            return f"{plural(int(owed), 'action')} from the next turn"
        return plural(int(added), "extra action") if int(added) else "no extra action"
    if name in _COUNTED and cell.isalpha():
        return cell
    if name == "other" and cell.isdigit():
        return f"{cell} against the rest"
    if _SAID_BARE.fullmatch(name) and not cell.isdigit():
        return cell
    if unit := re.fullmatch(r"(.*) \((.*)\)", name):
        return f"{unit[1]} {cell} {unit[2]}"
    if name in ("blood", "lucidity") and " a " in cell:
        return cell.replace(" a ", f" {name} a ", 1)
    return _WORDING[name].format(cell) if name in _WORDING else f"{name} {cell}"


def _phrases(row: dict[str, str], ids: Collection[str]) -> Iterator[str]:
    for head in sorted(row, key=lambda head: not head.lower().startswith("effect")):
        name = head if head.isupper() else head.lower()
        cell = _CITATION.sub("", row[head]).replace("`", "").rstrip(".")
        cell = _WORD.sub(lambda word: spoken(word[0]) if word[0] in ids else word[0], cell)
        # A line may break after a hyphen, and leave a penalty looking like a bonus.
        cell = _MINUS.sub("\u2212", cell)
        if not _LEFT_OUT.fullmatch(name) and cell.lower() not in _NOTHING:
            yield _phrase(name, _RULE.sub(lambda rule: f"the {spoken(rule[0]).replace('.', ' ')} rule", cell))


def book_lines(package: str, ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """The heading and the line of each id. One that is in several tables is taken from the likeliest."""
    tables = _tables(package)
    every_id = {id for table in tables for id in table.rows}
    found = {}
    for table in sorted(tables, key=lambda table: sum(id in ids for id in table.rows) / len(table.rows)):
        for id in table.rows.keys() & ids:
            line = " · ".join(dict.fromkeys(_phrases(table.rows[id], every_id)))
            found[id] = (table.title, capital(line))
    for id in [id for id in ids if id not in found]:
        # A special round is a plain one with a row of its own for what is special.
        if start := max(
            (row for row in every_id if id.startswith(f"{row}-") and id[len(row) + 1 :] in ids), default=""
        ):
            found[id] = book_lines(package, [start])[start]
    return found
