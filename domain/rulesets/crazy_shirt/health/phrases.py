"""How the coming and going of a drug, a condition, or a stage of hunger or thirst, is told."""

from domain.core import spoken, written

_STAGES = {
    ("hunger", "weakened"): ("grows weaker from hunger", "regains the strength that hunger took"),
    ("hunger", "underfed"): ("is underfed", "is no longer underfed"),
    ("hunger", "collapsed"): ("is too weak to stand or work", "can stand and work again"),
    ("thirst", "dry"): ("is weakened by too little water", "has had enough water again"),
    ("thirst", "parched"): ("grows weaker from thirst", "regains the strength that thirst took"),
    ("thirst", "light-headed"): ("grows light-headed from thirst", "is no longer light-headed"),
    ("thirst", "dying-of-thirst"): ("is dying of thirst", "has recovered from nearly dying of thirst"),
}

CONDITION_PHRASES = {
    "cocaine-crash": ("crashes after cocaine", "is over the crash"),
    "cocaine-slump": ("slumps after cocaine", "is over the slump"),
    "datura-delirium": ("is delirious from datura", "is no longer delirious"),
    "gathered-chi": ("has gathered chi", "no longer holds gathered chi"),
    "jarred-arm": ("has a jarred arm", "no longer has a jarred arm"),
}
"""For the ids that cannot follow "is"."""


def effect_phrases(kind: str, id: str) -> tuple[str, str]:
    if kind == "drug":
        return f"is under the influence of {written(id)}", f"comes down from {written(id)}"
    under = f"under the {spoken(kind)} “{written(id)}”"
    return _STAGES.get((kind, id), (f"comes {under}", f"is no longer {under}"))
