"""Joins tokens up by the phrases of data/grammar.toml, which explains how one is written."""

from bmref.core.questions.ask.index import Phrase
from bmref.core.questions.ask.reading.token import Token

GAP = "..."
_ENDS_A_GAP = ("END", "COMMA", "IF", "WHILE", "AFTER", "BUT")
Matched = dict[str, list[Token]]  # by the name of each part of the pattern


def joined(tokens: list[Token], phrases: list[Phrase]) -> list[Token]:
    present = {token.tag for token in tokens}
    for phrase in phrases:
        if present.isdisjoint(phrase.needs[0]) or any(present.isdisjoint(tags) for tags in phrase.needs):
            continue
        at, openers = 0, _openers(phrase)
        while at < len(tokens):
            matched: Matched = {}
            end = _match(phrase, 0, tokens, at, matched) if not openers or tokens[at].tag in openers else None
            if end is None:
                at += 1
                continue
            result = _result(phrase, matched)
            tokens = [*tokens[:at], *result, *tokens[end:]]
            present.update(token.tag for token in result)
            at += len(result)
    return tokens


def _openers(phrase: Phrase) -> set[str]:
    """The tags that it can start with; none if its first part may be missing."""
    name, choices, optional = phrase.pattern[0]
    return set() if optional or name == GAP else {choice.partition(":")[0].partition("=")[0] for choice in choices}


def _match(phrase: Phrase, step: int, tokens: list[Token], at: int, matched: Matched) -> int | None:
    """Where the pattern ends, if from this step on it fits the tokens from `at`."""
    if step == len(phrase.pattern):
        return at
    name, choices, optional = phrase.pattern[step]
    if name == GAP:
        edge = next((end for end in range(at, len(tokens)) if tokens[end].tag in _ENDS_A_GAP), len(tokens))
        ends = list(range(at, edge + 1))
    else:
        ends = [at + 1] if at < len(tokens) and any(fits(tokens[at], choice) for choice in choices) else []
        ends += [at] if optional else []
    for end in ends:
        matched[name] = tokens[at:end]
        last = _match(phrase, step + 1, tokens, end, matched)
        if last is not None:
            return last
    return None


def fits(token: Token, choice: str) -> bool:
    if ":" in choice:
        return choice == f"{token.tag}:{token.word}"
    tag, _, value = choice.partition("=")
    return token.tag == tag and (not value or value in token.value.split())


def _result(phrase: Phrase, matched: Matched) -> list[Token]:
    result: list[Token] = []
    for part in phrase.result:
        name, _, value = part.partition("=")
        if value in matched:
            value = "".join(token.marks.get(name, token.value) for token in matched[value])
        if part in matched:
            result += matched[part]
        elif name.isupper():
            result.append(Token(f"{name}={value}"))
        elif value:
            result[-1].marks[name] = value
    return result
