"""From a text as the code writes it to one that people read.

Refusals, warnings and descriptions mark a field, a command or a path as `stats.str`, and an id as
'blue-lotus'. Some are stored so, in events. The marks become words only when the text is shown.
"""

import re
from collections.abc import Callable, Collection, Sequence

from domain.core.event import spoken, written

_NAME = r"[a-z0-9][a-z0-9_-]*"
_PATH = re.compile(rf"{_NAME}(?:\.{_NAME}|\[\d+\]|\[\.\.\.\])*")
_STEP = re.compile(rf"\[(\d+)\]|({_NAME})")
MARK = re.compile(rf"`(?P<field>[^`\n]+)`|(?<![\w@])'(?P<id>{_PATH.pattern})'(?!\w)")
_LISTED = re.compile(
    rf"(?:(?<=Choose from: )|(?<= of: )|(?<=`: )|(?<=`, such as ))"
    rf"{_PATH.pattern}(?:(?:, | or ){_PATH.pattern})*(?=\.(?: |$))"
)
_FORMULA = re.compile(r"""Cannot (read|roll) (['"])(.*?)\2: (at character \d+|at the end), (.*)""", re.DOTALL)
_IN_FORMULA = re.compile(rf"(called|mean) '({_PATH.pattern})'")
_FIELD = re.compile(
    r"There is no field '(?:([^' ]+)\.)?([^'.]+)'\."
    r"(?: Did you mean '(?:[^' ]+\.)?([^'.]+)'\?| Choose from: (.*)\.$)?"
)
_FIGURES = re.compile(r"\d*d\d.*|[\d._-]+")
_VERBS = frozenset(("adds", "asks", "does", "gives", "is", "lasts", "needs", "uses", "bonus", "status"))
"""Fields that end in s, and are no plural."""
_ONE_OF = {"does": "step", "insert": "insertion", "amend": "amendment"}
_LAYOUT = frozenset(
    {"stats", "bars", "pools", "parts", "attributes", "growth", "now", "av", "numbers"}
    | {"body", "max", "skills", "item_states", "world", "persona", "scores", "inventory", "counts"}
    | {"value", "cents", "words", "effects", "organisations", "routine", "custom"}
)
"""Steps of a path on a sheet that say nothing about the number."""
PLURAL = re.compile(r"[a-z](?<![siu])s$")
_ADJECTIVE = re.compile(
    r"(?!blessing|poisoning|omen|burden)\w+([^e]ed|ing|less|en|ous|ful|ible|able)"
    r"|prone|unaware|berserk|blind|deaf|mute|stuck|asleep|afraid|drunk|out|down|hurt|sick|ill|weak|slow|numb"
    r"|bound|held|caught|burnt|wet|cold|high|open|insane|mad|lame|lost|catatonic|dizzy|dreamy|hungry|thirsty|sleepy|drowsy|weary|angry|tipsy"
)
_PHRASES = {
    "the GM gives `force`": "the GM must define it first, or overrule this",
    "have the GM give `force`": "have the GM overrule this",
    "the option `dice-dialect`": "the option “dice dialect”",
    "leave `safely` out": "untick `safely`",
    "waives it with `force`": "overrules this",
    "`heal` with `force` brings them back": "The GM can overrule this to `heal` them back to life",
    "one of the `until_` fields": "what to wait for",
}
LABELS = {
    "safely": "Stop before a player's character collapses or dies",
    "force": "Overrule the rules",
    "gm_text": "For the GM alone",
    "abstain": "Goes without",
    "inventory": "Things carried",
}
"""The fields that every form calls something else than their key."""


def words(key: str) -> str:
    """A field's key or an id: `interest_cents` is "interest", and `max_hp` is "max HP"."""
    key = "money" if key == "cents" else key.removesuffix("_cents")
    return written(key.replace("_", "-"))


def key_words(key: str, name: Callable[[str], str]) -> str:
    """What the GM called it, if they named it, and otherwise its `words`. Dice and units stay as typed."""
    if _FIGURES.fullmatch(key) or key == "cents":
        return key
    return words(key) if (called := name(key)) in (spoken(key), written(key)) else called


def telling_steps(steps: Sequence[str]) -> list[str]:
    """Those of a path on a sheet that name its number."""
    return [s for s in steps if s not in _LAYOUT] or [s for s in steps if s not in ("now", "max")][-1:]


def number_words(path: str, name: Callable[[str], str] = spoken) -> str:
    """A number on a sheet, by its path: `stats.str` is "STR", and `body.head.max` is "maximum head HP"."""
    steps = path.split(".")
    told = telling_steps(steps)
    told += ["hp"] * (steps[0] == "body" and len(steps) > 1 and len(told) == 1)
    said = (key_words(step, name) for step in dict.fromkeys(told))
    return "maximum " * (steps[-1] == "max") + " ".join(said)


def goods(quantity: int, called: str) -> str:
    """A GM's name for a thing may be in any language, so it is given no plural."""
    is_one = quantity == 1 and not PLURAL.search(called)
    return f"1 {called}" if is_one else f"{quantity:,} × {called}"


def is_adjective(condition: str) -> bool:
    """Whether it can follow "is": "badly hurt" and "on fire" can, and "widow's curse" cannot."""
    first, *rest = spoken(condition).lower().split()
    if first in ("in", "on", "off", "under") or (rest and rest[0] in ("by", "to", "fast", "away")):
        return True
    head = first if rest[-1:] in (["out"], ["down"], ["up"], ["off"]) else [first, *rest][-1]
    return _ADJECTIVE.fullmatch(head) is not None and not (rest and head.endswith("ing") and first != "half")


def steps_of(path: str) -> tuple[str | int, ...]:
    """Of `rolls[0].part`. Nothing, if it is no path."""
    if not _PATH.fullmatch(path):
        return ()
    return tuple(int(index) if index else key for index, key in _STEP.findall(path.partition("[...]")[0]))


def _one_of(key: str) -> str | None:
    if key in _VERBS or not key.endswith("s") or key.endswith(("ss", "cents")):
        return None
    return words(re.sub("ies$", "y", key).removesuffix("s"))


def _place(path: str, name: Callable[[str], str], kinds: Collection[str]) -> str:
    """`action.hit.outcomes[0].when` is “when” of outcome 1 of the action “hit”."""
    steps = list(steps_of(path))
    told: list[str] = []
    while steps:
        key, following = str(steps.pop(0)), steps[0] if steps else None
        kind = words(key) if key in kinds and not told else _one_of(key)
        if isinstance(following, int):
            number = int(steps.pop(0)) + 1
            kind = _ONE_OF.get(key, kind)
            told.append(f"{kind} {number}" if kind else f"number {number} in “{words(key)}”")
        elif following and kind:
            told.append(f"the {kind} “{key_words(str(steps.pop(0)), name)}”")
        else:
            told.append(f"“{LABELS.get(key) or words(key)}”")
    return " of ".join(reversed(told))


def _formula_fault(found: re.Match[str]) -> str:
    """Its names are told as they are typed in a formula."""
    verb, _, typed, where, cause = found.groups()
    cause = _IN_FORMULA.sub(lambda name: f"{name[1]} @{name[2].replace('-', '_')}", cause)
    cause = _LISTED.sub(lambda names: re.sub(r"[^, ]+", r"@\g<0>", names[0].replace("-", "_")), cause)
    return f"Cannot {verb} “{typed}”: {where}, {verbatim(cause.replace('There is', 'there is', 1))}"


def verbatim(text: str) -> str:
    """For names that must be typed exactly, such as a query's parameters."""
    text = _LISTED.sub(lambda found: re.sub(r"[^, ]+", r"“\g<0>”", found[0]), text)
    return MARK.sub(lambda mark: f"“{mark['field'] or mark['id']}”", text)


def plainly(text: str, name: Callable[[str], str] = spoken, kinds: Collection[str] = ()) -> str:
    """`name` gives what an id is called, and `kinds` are the catalogues with which a path may begin."""

    def told(mark: re.Match[str]) -> str:
        marked, before = mark["field"] or mark["id"], mark.string[: mark.start()]
        # Whoever must choose an id, or tell namesakes apart by one, needs it as it is.
        if not _PATH.fullmatch(marked) or (mark["id"] and before.endswith((" id ", "("))):
            return f"“{marked}”"
        if _FIGURES.fullmatch(marked) or (mark["id"] and len(steps_of(marked)) == 1):
            return f"“{key_words(marked, name)}”"
        if marked.endswith((".now", ".max")) or (mark["id"] and "There is no number" in before):
            return f"“{number_words(marked, name)}”"
        said = _place(marked, name, kinds)
        if mark["field"] and (not before or before.endswith((". ", "? "))):
            return re.sub(r"\w", lambda letter: letter[0].upper(), said, count=1)
        return said

    def listed(found: re.Match[str]) -> str:
        return _PATH.sub(lambda id: (number_words if "." in id[0] else key_words)(id[0], name), found[0])

    def field(found: re.Match[str]) -> str:
        """Only someone who types the names of fields gets one wrong, and they need them exactly."""
        within, typed, meant, known = found.groups()
        missing = f"There is no field “{typed}”" + (
            f" in {_place(within, name, kinds)}." if steps_of(within or "") else "."
        )
        choices = ", ".join(f"“{each.rpartition('.')[2]}”" for each in known.split(", ")) if known else ""
        return missing + f" Did you mean “{meant}”?" * bool(meant) + f" Choose from: {choices}." * bool(known)

    text = _FIELD.sub(field, text)
    for coded, said in _PHRASES.items():
        text = text.replace(coded, said)
    return MARK.sub(told, _LISTED.sub(listed, _FORMULA.sub(_formula_fault, text)))


_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z`])")
_ADVICE = re.compile(r"`|^(Did you mean|Choose|Give|Use|Name) ")


def cause_of(refusal: str, name: Callable[[str], str] = spoken) -> str:
    """A refusal as part of the story: without the advice that was meant for whoever sent the command."""
    cause, *rest = _SENTENCE_END.split(refusal)
    return plainly(" ".join([cause, *(each for each in rest if not _ADVICE.search(each))]), name)
