"""Says who "he" or "she" is, where the question leaves one player or one miniboss that it could be."""

from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, without

# What a miniboss does and a player is seldom said to.
_OF_A_MINIBOSS = ("KILL", "BOOST", "GIVE", "HURT", "TRIGGER", "DO")


def with_pronouns_named(tokens: list[Token]) -> list[Token]:
    players = {who.value for who in having(tokens, "WHO")} - {"me"}
    pronouns = players & {"he", "she"}
    others = players - set(PRONOUNS)
    if len(pronouns) != 1 or "they" in players:
        return tokens
    if not others:
        return _as_the_miniboss(tokens, min(pronouns))
    if len(others) == 1 and min(others) != "other":
        return _as_the_player(tokens, min(pronouns), min(others))
    return tokens


def _as_the_miniboss(tokens: list[Token], pronoun: str) -> list[Token]:
    """ "My Spike is level 2. Can he hurt the Hero in his room?" It is the only card there that could."""
    minibosses = [token for token in having(tokens, "MINIBOSS") if token.card]
    mentions = [at for at, token in enumerate(tokens) if token.tag == "WHO" and token.value == pronoun]
    if len({each.value for each in minibosses}) != 1 or mentions[0] < tokens.index(minibosses[0]):
        return tokens
    if any(token.card and token.tag != "ROOM" and token.is_declared for token in without(tokens, "MINIBOSS")):
        return tokens
    acts = [at for at in mentions if tokens[at - 1].tag in ("CAN", "DOES") and tokens[at + 1].tag in _OF_A_MINIBOSS]
    hosts = [at for at in mentions if tokens[at + 1].tag == "ROOM" and not tokens[at + 1].card]
    if not acts or len(acts) + len(hosts) < len(mentions) or having(tokens[acts[0] :], "WITH", "USE"):
        return tokens
    named = list(tokens)
    for at in acts:
        named[at] = Token(f"MINIBOSS={minibosses[0].value}", "", minibosses[0].card)
    for at in hosts:
        named[at] = Token("WHO=me")
    return named


def _as_the_player(tokens: list[Token], pronoun: str, player: str) -> list[Token]:
    """ "Sam built the Cave. Does his Smoake draw?" But in "Sam cast Freeze on his Pit", the Pit may be another's."""
    first = next(at for at, token in enumerate(tokens) if token.tag == "WHO" and token.value == player)
    named = list(tokens)
    for at, token in enumerate(tokens):
        if token.tag != "WHO" or token.value != pronoun:
            continue
        is_an_owner = tokens[at + 1].tag in (*KINDS, "OWN", "DUNGEON", "LEVELLED")
        may_be_a_card = not is_an_owner and any(each.card for each in having(tokens[:at], "HERO", "BOSS", "MINIBOSS"))
        is_a_target = tokens[at - 1].tag in ("ON", "DO", "SPELL", "CANCEL", "STOP") and tokens[at + 1].tag != "OWN"
        if at < first or is_a_target or (not is_an_owner and having(tokens[:at], "HERO")):
            return tokens
        if may_be_a_card and tokens[at + 1].tag not in ("GET", "DRAW", "USE", "BUILD", "STILL"):
            return tokens
        named[at] = Token(f"WHO={player}", token.word)
    return named
