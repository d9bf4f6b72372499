"""Reads a question into weighted terms and the cards that it names."""

import math
import re

from bmref.core import Value
from bmref.core.questions.ask.index import Index, Lexicon
from bmref.core.questions.ask.stems import stem
from bmref.core.questions.ask.terms import mentions_in, pairs, spellings, terms_with_kinds
from bmref.core.questions.typos import within_a_typo
from bmref.core.words import words

# A sentence ends at a line break, or at its mark and a space. "Dr." ends none.
SENTENCE_END = r"\n|(?<=[.?!])(?<![Dd]r\.)\s"
# Fitted on benchmarks/questions/tuning*.toml. In a story, a term counts by the part that its sentence plays.
ROLES = {"asking": 1.0, "leading": 0.6, "disputing": 0.65, "before": 0.38, "after": 0.2}
HINT = 0.33  # the weight of the terms for what sort of card a named one is
REPEAT = 0.3  # how much a term's other uses add to its weightiest
TYPO_LENGTH = 5  # a shorter word is never taken for a typo


class Question(Value, frozen=True):
    terms: dict[str, float]  # with their weights; also pairs of terms, and the keys of named cards
    own_terms: dict[str, float]  # those that stand for the question's own words
    named: list[str]  # the ids of cards that it names outright, those of the weightiest sentences first
    meant: set[str]  # those too that it may name, as by one word of a name


def read_question(text: str, index: Index) -> Question:
    uses: dict[str, list[float]] = {}
    own_terms: dict[str, float] = {}
    named: list[str] = []
    meant: set[str] = set()
    for said, weight in sorted(_sentences(text, index.lexicon), key=lambda sentence: -sentence[1]):
        mentions = mentions_in(said, index.names(spellings(said).values()))
        terms = terms_with_kinds(said, mentions, index.lexicon.vocabulary)
        naming = {word for mention in mentions for word in said[mention.start : mention.end]}
        terms = _mended(terms, [word for word in said if word not in naming], index)
        nicknames = index.names(f"~{term}" for term in terms)
        names = [mention.name for mention in mentions] + [nicknames[f"~{t}"] for t in terms if f"~{t}" in nicknames]
        cards = [card for name in names for card in name.ids]
        outright = [mention.name for mention in mentions if not mention.name.everyday or len(terms) <= 1]

        for term in dict.fromkeys([*terms, *pairs(terms), *(f"card:{card}" for card in cards)]):
            uses.setdefault(term, []).append(weight)
        for term in dict.fromkeys(term for name in outright for term in name.hints):
            uses.setdefault(term, []).append(HINT)
        of_names = {*map(stem, naming), *(stem(name.kind) for name in outright)}
        for term in terms:
            if term not in of_names:
                own_terms.setdefault(term, weight)
        named += [card for name in outright for card in name.ids]
        meant.update(cards)
    weights = {term: max(each) + REPEAT * (add_up(each) - max(each)) for term, each in uses.items()}
    return Question(weights, own_terms, list(dict.fromkeys(named)), meant)


def add_up(numbers: list[float]) -> float:
    """One by one. How Python's own `sum` rounds depends on its version, and could reorder the answers."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def _sentences(text: str, lexicon: Lexicon) -> list[tuple[list[str], float]]:
    """Each sentence's words and weight."""
    parts = [part for part in re.split(SENTENCE_END, text) if words(part)]
    saids = [words(part) for part in parts]
    disputes = [any(word in lexicon.disputing for word in said) for said in saids]
    asks = ["?" in part for part in parts]
    if not any(asks):
        asks = [said[0] in lexicon.asking for said in saids]
    if not any(asks):
        asks = [disputed or at == len(parts) - 1 for at, disputed in enumerate(disputes)]
    # A question such as "Is that allowed?" is about the sentence before it.
    for at in range(len(parts) - 1, 0, -1):
        if asks[at] and not lexicon.vocabulary.terms(saids[at]):
            asks[at - 1] = True

    def role(at: int) -> str:
        if asks[at]:
            return "asking"
        if any(asks[at + 1 : at + 2]):
            return "leading"
        if any(asks[at:]):
            return "disputing" if disputes[at] else "before"
        # A story that opens with its question goes on to give the facts.
        return "after" if any(asks[1:]) else "before"

    # A question with none of the game's words, such as "Do I have to?", leans more on its story.
    asked = [term for at, said in enumerate(saids) if asks[at] for term in lexicon.vocabulary.terms(said)]
    vague = not any(term in lexicon.topical for term in asked)
    weights = [ROLES[role(at)] for at in range(len(saids))]
    return [(said, math.sqrt(weight) if vague else weight) for said, weight in zip(saids, weights, strict=True)]


def _mended(terms: list[str], said: list[str], index: Index) -> list[str]:
    """The terms, with each that the reference never uses replaced by one that is a single typo away."""
    doubtful = [word for word in said if len(word) >= TYPO_LENGTH and stem(word) in terms]
    stems = [stem(word) for word in doubtful]
    known = {*index.postings(stems), *(key[1:] for key in index.names(f"~{term}" for term in stems))}
    mends = {}
    for word in doubtful:
        if stem(word) not in known:
            alike = [*index.terms_from(word[0]), *(key[1:] for key in index.names_from(f"~{word[0]}"))]
            if near := within_a_typo(word, alike) or within_a_typo(stem(word), alike):
                mends[stem(word)] = near[0]
    return [mends.get(term, term) for term in terms]
