"""What becomes of a later command that the rules now refuse: it lapses, or its cause is put to the GM."""

import re
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, Literal

from msgspec.structs import astuple

from domain.campaign.house_rules import Defined
from domain.campaign.time.clock import AdvanceTime
from domain.core.event import listed, spoken, type_of
from domain.core.fields import characters_in
from domain.core.state import Campaign
from domain.core.wording import cause_of
from domain.corrections.fates import StillDies
from domain.corrections.questions import Question, Questions
from domain.corrections.scenes import Scene, Scenes
from domain.history.story import Line
from domain.kit.things.trade import Purchased
from domain.refusal import Lacking, Moot, Refusal, Remedy, Undefined

Verdict = Remedy | Literal["lapse", "keep", "undo"]

_KEEP = {"keep": "Keep those entries as they were played"}
_UNDO = {"undo": "Undo those entries"}


def _is_moot(refusal: Refusal, scene: Scene, campaign: Campaign[Any]) -> bool:
    command, people = scene.intent.command, campaign.characters.items
    if isinstance(refusal, Moot) or isinstance(command, AdvanceTime | StillDies):
        return True
    if any(id not in people for id in characters_in(command)):
        return False
    actor = command.actor()
    if actor and not people[actor].alive:
        return True
    if isinstance(refusal, Lacking):
        return False
    # An action in a fight cannot be taken later, so it lapses whatever the reason.
    return any(not people[id].alive or scene.past.campaign.fight_of(id) for id in characters_in(command))


def _mentions(line: Line, id: str, item: str) -> bool:
    parts = (line.command, *line.events)
    return any(id in characters_in(part) and item in astuple(part) for part in parts)


class Conflicts:
    """`origin` gives the address of the line that created a character."""

    def __init__(self, questions: Questions, scenes: Scenes, origin: Callable[[str], str]) -> None:
        self._questions = questions
        self._scenes = scenes
        self._origin = origin
        self._absent: dict[str, dict[str, None]] = {}
        self._dropped: dict[str, Question] = {}
        """By the stem of each line that an answer undid, its question."""

    def made_good_before(self, line: Line, refusal: Refusal) -> Remedy | None:
        remedy = refusal.remedy if isinstance(refusal, Lacking) else None
        return remedy if remedy and self._questions.earlier(line, _id_of(remedy)) == "make-good" else None

    def judge(self, index: int, refusal: Refusal, campaign: Campaign[Any], can_keep: bool) -> Verdict:
        scene = self._scenes[index]
        line = scene.intent
        if _is_moot(refusal, scene, campaign):
            return "lapse"
        absent = [id for id in characters_in(line.command) if id not in campaign.characters]
        remedy = refusal.remedy if isinstance(refusal, Lacking) and not line.after_days else None
        if remedy and remedy.character not in campaign.characters:
            # The command itself creates them, so nothing can be given to them before it.
            remedy = None
        why = cause_of(refusal.detail)
        if absent:
            question = self._no_such_person(absent[0], scene)
        elif isinstance(refusal, Undefined):
            question = self._no_such_definition(refusal, index)
        elif remedy:
            question = _lack(remedy, campaign, why)
        else:
            # Numbers differ from entry to entry, where the cause does not.
            cause = sha256(re.sub(r"[\d.,]+", "", why).encode()).hexdigest()[:8]
            text = f"The rules would now refuse “{spoken(type_of(line.command))}”. {why}"
            question = Question(id=f"refused:{cause}", text=text, answers=(_KEEP if can_keep else {}) | _UNDO)
        answer = self._questions.ask(question, line, why)
        if remedy and answer == "make-good":
            if remedy.kind == "item":
                self._later_uses(index, question.id, remedy, why)
            return remedy
        if answer == "keep" and can_keep:
            return "keep"
        self._dropped[line.stem] = question
        self._questions.record(question.id, line, "lapse" if scene.passes_time else "undo")
        return "undo"

    def _no_such_person(self, id: str, scene: Scene) -> Question:
        """One question covers all whom an entry created. If an answer undid it, that question does."""
        origin, known = self._origin(id), scene.past.campaign.characters.items
        name = known[id].name if id in known else spoken(id)
        return self._dropped.get(origin) or self._absence(f"absent:{origin}", name, _UNDO)

    def _no_such_definition(self, refusal: Undefined, index: int) -> Question:
        """One question covers all the homebrew that an entry defined."""

        def defines(scene: Scene) -> bool:
            events = scene.standing.events if scene.standing else ()
            return any(isinstance(event, Defined) and event.defined == refusal.id for event in events)

        origin = next(
            (scene.intent.stem for scene in self._scenes.read[:index] if defines(scene)), refusal.id
        )
        return self._absence(
            f"undefined:{origin}", f"{spoken(refusal.kind)} “{spoken(refusal.id)}”", _KEEP | _UNDO
        )

    def _absence(self, cause: str, name: str, answers: dict[str, str]) -> Question:
        names = self._absent.setdefault(cause, {})
        names[name] = None
        question = self._questions.find(cause) or Question(id=cause, text="", answers=dict(answers))
        question.text = f"There would be no {listed(list(names), 'or')}."
        return question

    def _later_uses(self, index: int, question: str, remedy: Remedy, why: str) -> None:
        """An item that is made good also serves the character's later entries, until they buy one."""
        for line in self._scenes.foresee(lambda: list(self._uses(index, remedy.character, remedy.name))):
            self._questions.concerns(question, line, why)
            self._questions.record(question, line, "make-good")

    def _uses(self, index: int, id: str, item: str) -> Iterator[Line]:
        for scene in self._scenes.since(index + 1):
            if scene.goes_on and scene.played and not scene.passes_time and _mentions(scene.played, id, item):
                if any(isinstance(event, Purchased) for event in scene.played.events):
                    return
                yield scene.intent

    def judge_kept(self, index: int, refusal: Refusal) -> Literal["undo", "decide-again"]:
        """For a line that was kept as played, and whose events no longer fit the campaign."""
        scene = self._scenes[index]
        why = cause_of(refusal.detail)
        question = Question(
            id="kept",
            text=f"What was kept as played could no longer be true. {why}",
            answers={"decide-again": "Work those entries out again"} | _UNDO,
        )
        if self._questions.ask(question, scene.intent, why) == "undo" and not scene.passes_time:
            return "undo"
        self._questions.record(question.id, scene.intent, "decide-again")
        return "decide-again"

    def judge_settlement(self, index: int, twice: str) -> None:
        """For a settlement of release 0.1.0, which stored too little to be worked out again."""
        line = self._scenes[index].intent
        text = f"Entry {line.address} settled entry {twice} from today, which would then count twice."
        question = Question(id=f"settled:{line.stem}", text=text, answers={"undo": "Undo that settlement"})
        self._questions.ask(question, line, text)


def _id_of(remedy: Remedy) -> str:
    return f"lacks:{remedy.character}:{re.sub(r'[^a-z0-9]+', '-', (remedy.name or 'money').lower())}"


def _lack(remedy: Remedy, campaign: Campaign[Any], why: str) -> Question:
    name = campaign.characters.items[remedy.character].name
    if remedy.kind == "money":
        answers = {"make-good": f"Make it good: {name} had just enough after all"} | _UNDO
        return Question(id=_id_of(remedy), text=f"{name} would run short of money.", answers=answers)
    item = spoken(remedy.name)
    if remedy.kind == "item" and (remedy.amount > 1 or why.startswith(f"{name} has only ")):
        text, good = f"{name} would run short of {item}.", f"{name} has just enough after all"
    elif remedy.kind == "item":
        text, good = f"{name} would have no {item}.", f"{name} has one after all"
    else:
        text, good = f"{name} would not have {remedy.name}.", "those entries stand by the GM's word"
    return Question(
        id=_id_of(remedy), text=text, answers={"make-good": f"Make it good: {good}"} | _KEEP | _UNDO
    )
