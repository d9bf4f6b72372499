"""Splits a question into clauses, and finds the one that asks."""

from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, sure, without

# What can be asked. Where a clause has several verbs, the first in this order decides.
OUTCOMES = (
    "SAVE", "PROTECT", "CANCEL", "STOP", "IMMUNE", "TRIGGER", "BOOST", "HURT", "KILL", "DIE", "SURVIVE", "LURE", "WIN",
)  # fmt: skip
VERBS = (*OUTCOMES, "DO", "AFFECT", "WORK", "PROMOTE", "INCLUDE", "COMBINE", "BUILD", "USE", "DEAL")
_QUESTION_WORDS = ("HOWMUCH", "WHOM", "WHERE", "WHAT")
_OPENERS = ("CAN", "DOES", "IS", *_QUESTION_WORDS)
_LINKS = ("IF", "WHILE", "AFTER")
# With a card, these make a question with no verb: "Hoard onto Ramp?"
_PLACINGS = ("ON", "PLACE", "PLAYERS", "MOMENT", "TWICE", "RESPOND")
# All that a question may hold if it only points back: "can I?", "is that still legal?"
_POINTING_BACK = (
    "CAN",
    "DOES",
    "IS",
    "WHO",
    "IT",
    "FINE",
    "TRUE",
    "TURNED",
    "STILL",
    "NOT",
    "AND",
    "THEN",
    "COMMA",
    "END",
)
_ASKED_FOR = ("BONUS", "PLUS", "DAMAGE", "TREASURE", "COIN", "SOUL", "WOUND", "GET", "GIVE", "ABILITY", "WHAT")
Clause = list[Token]


class Clauses:
    """`main` is the clause that asks. Where the question only says "is that legal?", it is the one pointed back to."""

    def __init__(self, tokens: list[Token]) -> None:
        sentences = _sentences(tokens)
        self.all = [clause for sentence in sentences for clause in sentence]
        asked = _asked(sentences)
        openers = [clause for clause in asked if _opener(clause)]
        self.main = self._main(asked, openers)
        self.opener = _opener(self.main) or (_opener(openers[0]) if openers else "")
        self.asks_if_legal = any(having(clause, "FINE") for clause in asked)
        sure(len({bool(having(clause, "TURNED")) for clause in openers}) <= 1)  # "is that a problem? Can I?"
        self.turned = self._is_turned([token for clause in asked for token in clause], self.main in openers)

    def _main(self, asked: list[Clause], openers: list[Clause]) -> Clause:
        whole = [clause for clause in openers if _says_what(clause) or _opener(clause) == "HOWMUCH"]
        sure(len(whole) <= 1)  # else it asks two things
        if whole:
            return whole[0]
        if openers and having(openers[0], *KINDS):  # its subject is a list, or has an aside: "does A, B or C kill"
            rest = [clause for clause in asked[asked.index(openers[0]) + 1 :] if _says_what(clause)]
            sure(rest and (_plainest(rest)[0][0].tag not in _LINKS or not having(openers[0], "GET", "KEEP", "HAVE")))
            return _plainest(rest)[0]
        sure(not any(without(clause, *_POINTING_BACK) for clause in openers))
        sure(all(_opener(clause) != "IS" or having(clause, "FINE", "TRUE") for clause in openers))  # "is that smart?"
        is_a_question = asked[-1][-1].value == "?" or bool(having(asked[-1], "FINE", "TRUE"))
        is_a_question = is_a_question or (len(asked) == 1 and asked[0][0].tag == "IF")  # "I wonder if I can"
        # Words for a search engine: "Annihilator target Elder Portal".
        is_a_question = is_a_question or (
            len(self.all) == 1 and asked[0][0].tag in KINDS and not having(asked[0], "IS", "NOT", "PASSIVE")
        )
        sure(openers or is_a_question or asked[0][0].tag in ("BUILD", "USE"))
        last = self.all.index(openers[0] if openers else asked[-1])
        told = [clause for clause in self.all[: last + 1] if _says_what(clause)]
        sure(told)
        main = _plainest(told)[-1]
        # "A is next to B. Any bonus?" does not ask whether it may be.
        rest = [clause for clause in self.all[self.all.index(main) + 1 :] if clause in asked]
        sure(not any(having(clause, *_ASKED_FOR) for clause in rest if clause[0].tag not in _LINKS))
        sure(openers or not (rest and having(rest[-1], "UNKNOWN", "SAY")) or having(rest[-1], "FINE", "TRUE"))
        sure(main in asked or not any(having(clause, *KINDS) for clause in rest if clause[0].tag not in _LINKS))
        return main

    def _is_turned(self, asked: list[Token], asks_itself: bool) -> bool:
        """Whether a no from the oracle is a yes: "is it illegal to", "is it true that I can't"."""
        denials, truths = having(self.main, "NOT"), having(asked, "TRUE")
        is_a_claim = not asks_itself and bool(having(self.main, "SAY"))
        turns = [token for token in having(asked, "TURNED") if token not in self.main]
        if asks_itself:  # in "I think he is wrong, but can I", only the question counts
            sure(all(asked.index(turn) < asked.index(self.main[0]) for turn in turns))
            turns = []
        # "He objects. Is he right?" and "should I object?" are about a claim whose words are not given.
        objections = [clause for clause in self.all if any(token.value == "against" for token in clause)]
        sure(not (objections and truths) and not (asks_itself and self.main in objections))
        if truths and truths[0].value in ("me", "them") and not is_a_claim:
            # With no claim, only the one player who is spoken of can be right: in what that player did.
            players = {who.value for clause in self.all for who in having(clause, "WHO") if who.value not in PRONOUNS}
            sure(len(players) <= 1 and ("me" not in players if truths[0].value == "them" else players <= {"me"}))
            sure(not any(having(clause, "SAY") and having(clause, "NOT", "NUMBER", "TURNED") for clause in self.all))
        if truths:
            # To "I can't, right?", a yes could mean either. "Is he right" must be about what he said.
            sure(not denials or truths[0].value != "tag")
            is_the_only_claim = len([clause for clause in self.all if having(clause, "SAY")]) == 1
            is_about_it = truths[0].value in ("", "tag") and is_the_only_claim
            sure(not is_a_claim or is_about_it or (self.main[0].value == "me") == (truths[0].value == "me"))
            turns += having(self.main, "NOT", "TURNED")
        elif not is_a_claim:  # after "he says that I can't", "can I?" asks afresh
            sure(not denials and not (having(asked, "FINE") and having(asked, "NOT")))
            turns += having(self.main, "TURNED")
        self.main[:] = without(self.main, "NOT")
        return len(turns) % 2 == 1


def _sentences(tokens: list[Token]) -> list[list[Clause]]:
    """Each sentence's clauses. A clause keeps the word that links it and the mark that ends it."""
    sentences: list[list[Clause]] = [[[]]]
    for at, token in enumerate(tokens[1:], 1):
        clauses = sentences[-1]
        if clauses[-1] and token.tag != "END" and _starts_a_clause(token, tokens[at + 1], clauses[-1]):
            clauses.append([])
        if clauses[-1] or token.tag not in ("BUT", "COMMA"):
            clauses[-1].append(token)
        if token.tag == "COMMA":
            clauses.append([])
        elif token.tag == "END":
            sentences.append([[]])
    return [[clause for clause in clauses if clause] for clauses in sentences if any(clauses)]


def _starts_a_clause(token: Token, following: Token, clause: Clause) -> bool:
    if token.tag in (*_LINKS, "BUT", "HOWMUCH"):
        return True
    if token.tag in ("AND", "THEN"):
        return following.tag in ("WHO", "CAN", "DOES", "IS") and bool(having(clause, *VERBS, "HAVE", "IS"))
    if clause[0].tag in (*_QUESTION_WORDS, "TRUE") or clause[-1].tag == "WHO":
        return False
    # With no comma before it, a question shows by its order: "I have Spike can I ...".
    if token.tag == "IS":
        return following.tag == "IT" or (following.tag == "WHO" and following.word in ("i", "he", "she"))
    return token.tag in ("CAN", "DOES") and following.tag in ("WHO", "IT", *KINDS)


def _asked(sentences: list[list[Clause]]) -> list[Clause]:
    """The clauses of the sentences that have a question mark; or else that open as a question; or else the last."""
    telling = (*_OPENERS, *VERBS, *KINDS, "FINE", "TRUE")
    spoken = [clauses for clauses in sentences if any(having(clause, *telling) for clause in clauses)]
    marked = [clauses for clauses in spoken if clauses[-1][-1].value == "?"]
    opened = [clauses for clauses in spoken if any(_opener(clause) for clause in clauses)]
    sure(spoken)
    return [clause for clauses in marked or opened or spoken[-1:] for clause in clauses]


def _opener(clause: Clause) -> str:
    first = [*without(clause, "AND", "THEN"), clause[0]][0]
    if first.tag == "TRUE" and first.value == "that":
        return "IS"
    return first.tag if first.tag in _OPENERS else ""


def _says_what(clause: Clause) -> bool:
    is_placed = having(clause, *_PLACINGS) or any("slot" in token.marks for token in having(clause, "MINIBOSS"))
    return bool(having(clause, *VERBS) or (having(clause, *KINDS) and is_placed) or having(clause, "SET"))


def _plainest(clauses: list[Clause]) -> list[Clause]:
    """Those that no "if" or "while" opens, if there are any."""
    return [clause for clause in clauses if clause[0].tag not in _LINKS] or clauses
