"""Leaves out what a story tells of neither card: "the pizza just came", "and she is about to win"."""

from bmref.core.questions.ask.reading.phrases import fits
from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, seated, without

_LINKS = ("END", "COMMA", "AND", "BUT", "IF", "WHILE", "AFTER")
_OPENERS = ("CAN", "DOES", "IS", "HOWMUCH", "WHAT", "WHOM", "WHERE", "TRUE")
_OF_A_HERO = ("HERO", "KILL", "DIE", "SURVIVE", "SAVE", "HEALTH")
Stretch = list[Token]  # a link, and the words up to the next


def without_asides(tokens: list[Token], topics: dict[str, list[str]]) -> list[Token]:
    """`topics` are those of data/grammar.toml. Only what is told before the question itself can be an aside."""
    stretches = _stretches(tokens)
    question = _start_of_the_question(stretches)
    asked = [token for stretch in stretches[question:] for token in stretch]
    is_whole = any(token.card for token in asked) or len({token.value for token in tokens if token.card}) > 1
    if not (question and is_whole) or having(asked, "TRUE", "TURNED"):
        return tokens  # "is that legal?" may point back to anything
    mattering = _mattering(tokens, asked, topics)
    kept: list[Token] = []
    is_about_a_card = False
    for at, stretch in enumerate(stretches):
        # In "the Pit was built and then iced", the second part has the subject of the first.
        if stretch[0].tag == "END" or having(stretch[1:2], "WHO", *KINDS):
            is_about_a_card = bool(having(without(stretch[1:], "WHO")[:1], "IT", *KINDS))
        matters = seated(stretch) or any(token.card or any(fits(token, tag) for tag in mattering) for token in stretch)
        if at >= question or len(stretch) == 1 or matters or is_about_a_card or _points_back(stretch, kept):
            kept += stretch
        elif stretch[0].tag == "END":
            kept += [stretch[0], Token("UNKNOWN"), Token("END=.")]  # so the question is still known to have a story
    return kept


def _stretches(tokens: list[Token]) -> list[Stretch]:
    found: list[Stretch] = []
    for token in tokens:
        if token.tag in _LINKS:
            found.append([])
        found[-1].append(token)
    return found


def _start_of_the_question(stretches: list[Stretch]) -> int:
    """That of the first sentence with a question mark, or of its part after "..., but". 0 if there is none."""
    end = next((at for at, stretch in enumerate(stretches) if stretch[0].value == "?"), 0)
    start = next((at for at in range(end - 1, 0, -1) if stretches[at][0].tag == "END"), 0)
    afresh = [at for at in range(start, end) if stretches[at][0].tag == "BUT" and having(stretches[at][1:2], *_OPENERS)]
    return [*afresh, start][0]


def _mattering(tokens: list[Token], asked: list[Token], topics: dict[str, list[str]]) -> list[str]:
    """The tags that could bear on these cards, or on this question."""
    texts = [f"{token.card.kind} {token.card.summary}".lower() for token in tokens if token.card]
    texts += ["hero"] if having(asked, *_OF_A_HERO) else []
    return [tag for cue, tags in topics.items() if any(cue in text for text in texts) for tag in tags]


def _points_back(stretch: Stretch, before: list[Token]) -> bool:
    """Its "it" may be a card that has been named, and its "he" a Hero, a boss or a miniboss."""
    if having(before, "HERO", "BOSS", "MINIBOSS") and any(token.value in PRONOUNS for token in stretch):
        return True
    return bool(having(before, *KINDS)) and any(
        token.tag in ("IT", "THERE") or token.value == "they" for token in stretch
    )
