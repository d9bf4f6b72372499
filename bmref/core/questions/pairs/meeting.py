"""Two roles, one relation between them, and the words that every relation's findings share."""

from bmref.core import Value
from bmref.core.cards.effects import Rooms
from bmref.core.command import command
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.roles import Role, misfit
from bmref.core.questions.pairs.scene import NoScene, Scene, Shown
from bmref.core.questions.pairs.staging import new_scene
from bmref.core.questions.pairs.values import Finding, Relation, Setting
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Decision, Reason, Verdict


class Meeting(Value, frozen=True):
    records: Records
    relation: Relation
    actor: Role
    other: Role
    setting: Setting

    def scene(self) -> Scene:
        return new_scene(self.records, self.setting, self.actor, self.other)

    def found(self, yes: bool, text: str, shown: Shown[Verdict], rule: str) -> Finding:
        """Where the scene is a judge's call, `yes` is how it goes on the recommended ruling."""
        answer = shown.answer
        settled(shown)
        verdict: Decision = "yes" if yes else "no"
        reasons = [_quoted(role) for role in (self.actor, self.other) if not role.bare]
        is_call = self.is_call(shown)
        if is_call:
            reasons += [reason for reason in answer.reasons if not reason.aside]
            text = f"A judge's call. Recommended: {text}"
        elif answer.house:
            text = f"By your house ruling, {text}"
        return Finding(
            self.relation, self.actor.card.id, self.other.card.id, "unclear" if is_call else verdict,
            sentence(text), shown.command, rule, tuple(reasons),
            lean=("yes" if yes else "no") if is_call else None, disputes=answer.disputes if is_call else answer.house,
        )  # fmt: skip

    def ruled_out(self, text: str, rule: str) -> Finding:
        """A no for a use that cannot even be put to the oracle. The card's own text shows it."""
        actor = self.actor
        shows = command("card", line_name(actor.card))
        reasons = () if actor.bare else (_quoted(actor),)
        return Finding(self.relation, actor.card.id, self.other.card.id, "no", sentence(text), shows, rule, reasons)

    def is_call(self, shown: Shown[Verdict]) -> bool:
        """Whether a boost comes in time for the first room bears only on the damage and on who dies."""
        beside_the_point = shown.answer.disputes == ("boost-after-damage",) and self.relation not in ("damage", "save")
        return shown.answer.verdict == "unclear" and not beside_the_point

    def why_not(self, rooms: Rooms) -> str:
        """The end of a sentence, if the other card is not the sort of room that the actor needs."""
        card = self.other.card
        if self.setting.whose == "opponents" and self.actor.ability.aim == "yours" and not self.actor.on_hero:
            return ": it works only in its own player's dungeon"
        if not misfit(rooms, card):
            return ""
        if misfit(Rooms(type=rooms.type, advanced=rooms.advanced), card):
            found = Rooms(
                type=rooms.type and card.room_type, advanced=None if rooms.advanced is None else card.advanced
            )
            return f": it needs {such_room(rooms)}, and {self.other.label} is {such_room(found)}"
        return f": it needs {such_room(rooms)}"


def sentence(text: str) -> str:
    """Some cards' names end in their own stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith(("!", ".")) else ".")


def _quoted(role: Role) -> Reason:
    heading = f", {role.ability.heading}" if role.ability.level or role.ability.side else ""
    return Reason(None, role.card.id, f"{role.card.label}{heading}: {role.ability.sentence}")


def settled(shown: Shown[Verdict]) -> None:
    """A scene that turns on something unknown shows nothing."""
    if shown.answer.verdict == "unclear" and shown.answer.cause != "judge":
        raise NoScene


def refused(shown: Shown[Verdict]) -> bool:
    settled(shown)
    return shown.answer.verdict == "no"


def played(shown: Shown[Verdict]) -> None:
    """The scene must have run to its end."""
    if refused(shown):
        raise NoScene


def objection(shown: Shown[Verdict], otherwise: str) -> str:
    """The rule that the oracle cites first."""
    return next((reason.rule for reason in shown.answer.reasons if reason.rule and not reason.aside), otherwise)


def such_room(rooms: Rooms) -> str:
    rank = {True: "Advanced", False: "ordinary", None: ""}[rooms.advanced]
    text = " ".join(word for word in (rank, (rooms.type or "").capitalize(), "room") if word)
    if rooms.icons:
        text += f" with {rooms.icons} or more treasure icons"
    if rooms.treasure:
        text += f" with {rooms.treasure} treasure"
    return f"{'an' if rank else 'a'} {text}{' with a miniboss' if rooms.miniboss else ''}"


def placed(role: Role, room: str) -> str:
    """The end of a sentence, if the role reaches that room only in some place."""
    rooms = role.rooms
    sort = such_room(Rooms(type=rooms.type, treasure=rooms.treasure)).removeprefix("a ")
    if rooms.where in ("first", "last"):
        which = f"the {rooms.where} {sort}" if rooms.many == 1 else f"among the {rooms.where} {rooms.many} rooms"
        return f", when {room} is {which}"
    if rooms.like_waiting:
        return f", when another Hero at the entrance shares a treasure with {room}"
    if rooms.where == "here":
        return f", when {role.label} is on {room}" if role.card.kind == "miniboss" else ""
    side = {"neighbours": "next to", "left": "directly left of", "right": "directly right of"}.get(rooms.where)
    return f", when {room} is {side} {role.label}" if side else ""
