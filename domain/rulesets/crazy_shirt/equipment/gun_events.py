"""What happens to a gun and to its magazines. Rounds and attachments in them are not in the inventory."""

from domain.core import CharacterEvent, Names, SheetEvent, Weight, plural, spoken
from ..state import Game, Load, Magazine, Person, Piece, Recoil


def _loose(person: Person, item: str, change: int) -> None:
    person.changed().inventory.count(item, change)


def _fill(person: Person, load: Load, round: str, count: int, on_top: bool) -> None:
    _loose(person, round, -count)
    if not on_top:
        load.count += count
        load.round = round if load.count else None
    elif count > 0:
        load.on_top[:0] = [round] * count
    else:
        load.on_top.remove(round)


def _moved(count: int, round: str) -> str:
    rounds = plural(abs(count), spoken(round))
    return f"loads {rounds} into" if count > 0 else f"takes {rounds} out of"


class GunEvent(CharacterEvent):
    """`copy` tells apart several guns of one kind."""

    gun: str
    copy: int

    def piece(self, campaign: Game) -> Piece:
        return campaign.characters[self.character].guns.kept(self.gun, self.copy)


class GunLoaded(GunEvent, tag="gun-loaded"):
    """Loose rounds went into a gun, or came out if `count` is negative. Those `on_top` are fired first."""

    round: str
    count: int
    on_top: bool = False

    shows_numbers = True

    def apply(self, campaign: Game) -> None:
        piece = self.piece(campaign)
        _fill(campaign.characters[self.character], piece.load, self.round, self.count, self.on_top)
        if self.count > 0:
            piece.recoil = Recoil(unready=piece.recoil.unready)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {_moved(self.count, self.round)} the {name.of(self.gun)}"


class MagazineFilled(SheetEvent, tag="magazine-filled"):
    """Loose rounds went into a spare magazine, or came out if `count` is negative. Magazines count from 1."""

    gun: str
    magazine: int
    round: str
    count: int
    on_top: bool = False

    def apply(self, campaign: Game) -> None:
        person = campaign.characters[self.character]
        if self.magazine > len(magazines := person.guns.magazines):
            magazines.append(Magazine(self.gun))
        _fill(person, magazines[self.magazine - 1].load, self.round, self.count, self.on_top)

    def text(self, name: Names) -> str:
        return f"{name(self.character)} {_moved(self.count, self.round)} a spare {name.of(self.gun)} magazine"


class MagazineSwapped(GunEvent, tag="magazine-swapped"):
    """A spare magazine went into a gun. The old one takes its number, and keeps its rounds."""

    magazine: int
    dropped: bool = False

    says = "{character} puts a fresh magazine in the {gun:spoken}{dropped:, and lets the old one fall|}"

    def apply(self, campaign: Game) -> None:
        piece = self.piece(campaign)
        spare = campaign.characters[self.character].changed().guns.magazines[self.magazine - 1]
        piece.load, spare.load, spare.dropped = spare.load, piece.load, self.dropped
        piece.recoil = Recoil(unready=piece.recoil.unready)


class MagazinesGathered(CharacterEvent, tag="magazines-gathered"):
    """A character picked up the magazines that they had let fall."""

    weight = Weight.ROUTINE
    says = "{character} picks up their magazines"

    def apply(self, campaign: Game) -> None:
        for magazine in campaign.characters[self.character].guns.magazines:
            magazine.dropped = False


class Fired(GunEvent, tag="fired"):
    """A gun fired. It adds to the recoil counts only if it has a `mode`, which reaction shots lack."""

    bullets: int
    mode: str | None = None
    once_a_turn: bool = False

    weight = Weight.ROUTINE
    says = "{character}'s {gun:spoken} fires {bullets:count round}"

    def apply(self, campaign: Game) -> None:
        turn = campaign.characters[self.character].turn
        if self.once_a_turn:
            turn.marks.append(self.gun)
        piece = self.piece(campaign)
        load, recoil = piece.load, piece.recoil
        load.count = max(0, load.count - max(0, self.bullets - len(load.on_top)))
        load.round = load.round if load.count else None
        del load.on_top[: self.bullets]
        if self.mode:
            recoil.attacks += 1
            recoil.snapshots += self.mode == "snapshot"
            recoil.burst_bullets += self.bullets if self.mode == "burst" else 0
            recoil.unready = self.mode in ("single", "precise")


class Jammed(GunEvent, tag="jammed"):
    """A gun jammed."""

    weight = Weight.NOTABLE
    says = "{character}'s {gun:spoken} jams"

    def apply(self, campaign: Game) -> None:
        self.piece(campaign).jammed = True


class JamCleared(GunEvent, tag="jam-cleared"):
    """A jam was cleared."""

    says = "{character} clears the jam in the {gun:spoken}"

    def apply(self, campaign: Game) -> None:
        self.piece(campaign).jammed = False


class Readied(GunEvent, tag="readied"):
    """A shooter is ready to fire a gun again this turn."""

    says = "{character} steadies the {gun:spoken}"

    def apply(self, campaign: Game) -> None:
        self.piece(campaign).recoil.unready = False


class RecoilSettled(CharacterEvent, tag="recoil-settled"):
    """The recoil counts of a character's guns were reset."""

    weight = Weight.ROUTINE
    says = "{character} recovers from the recoil"

    def apply(self, campaign: Game) -> None:
        for pieces in campaign.characters[self.character].guns.pieces.values():
            for piece in pieces:
                piece.recoil = Recoil()


class AttachmentFitted(GunEvent, tag="attachment-fitted"):
    """An attachment went onto a gun, or came off it if `removed`."""

    attachment: str
    removed: bool = False

    says = "{character} {removed:takes|fits} “{attachment:spoken}” {removed:off|to} the {gun:spoken}"

    def apply(self, campaign: Game) -> None:
        _loose(campaign.characters[self.character], self.attachment, 1 if self.removed else -1)
        fitted = self.piece(campaign).attachments
        (fitted.remove if self.removed else fitted.append)(self.attachment)
