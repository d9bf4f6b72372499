"""The index behind `ask`: BM25F weights, worked out once so that the terminal and the site only add them up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from bmref.core.cards.rules import Ruling
from bmref.core.questions.ask import terms as asking
from bmref.core.questions.ask.index import Candidate, Lexicon, Posting, WholeIndex
from bmref.core.questions.ask.stems import stem
from bmref.core.questions.ask.terms import (
    ELSEWHERE,
    Name,
    Slang,
    Vocabulary,
    pairs,
)
from bmref.core.words import words
from bmref.store.ask_grammar import read_grammar, read_sayings
from bmref.store.ask_names import card_names, nicknames, words_of_names
from bmref.store.reference import Reference

# Fitted on benchmarks/questions/tuning*.toml. How much a term counts in each field of an answer:
FIELDS = {"title": 0.45, "asked": 1.0, "put": 0.45, "text": 0.4, "aside": 0.6, "cards": 2.5, "ruled": 0.3}
PAIRED = ("title", "asked", "put")  # the fields whose neighbouring terms also count as a pair
KINDS = {"rule": 1.0, "ruling": 0.85, "term": 0.75, "dispute": 1.0, "card": 1.7}
PAIR = 0.28
TOPICAL = 1.3  # the game's own words are common in the rules, so rarity alone would put "while" above "miniboss"
FAINT = 0.7
SATURATION = 1.1
LENGTH = 0.5
HEAD_START = 0.4
CARD_RARITY = 5.0
SCALE = 10  # weights are whole numbers

# By field: each of its texts, as terms.
Fields = dict[str, list[list[str]]]


def ask_index(reference: Reference) -> WholeIndex:
    vocabulary = _vocabulary(reference.slang)
    names = card_names(reference.cards, vocabulary, reference.slang)
    answers = dict(_answers(reference, vocabulary, names))
    in_rules = Counter(
        term
        for key, fields in answers.items()
        if _kind(key) == "rule"
        for term in set().union(*fields["title"], *fields["asked"])
    )
    lexicon = _lexicon(reference, vocabulary)
    emphasis = dict.fromkeys(lexicon.topical, TOPICAL) | dict.fromkeys(map(stem, reference.slang.faint), FAINT)
    return WholeIndex(
        lexicon,
        read_grammar(),
        read_sayings(reference.sets),
        names | nicknames(reference.cards, vocabulary, in_rules) | words_of_names(reference.cards),
        _candidates(reference, names),
        _postings(answers, emphasis),
        {key.removeprefix("rule:"): _phrasings(fields) for key, fields in answers.items() if _kind(key) == "rule"},
    )


def _vocabulary(slang: Slang) -> Vocabulary:
    def stems(text: str) -> tuple[str, ...]:
        return tuple(map(stem, words(text)))

    sayings = {" ".join(stems(said)): stems(meant) for meant, group in slang.means.items() for said in group}
    sayings |= {" ".join(stems(said)): () for said in slang.chatter}
    sayings |= {" ".join(stems(said)): (ELSEWHERE,) for said in slang.elsewhere}
    return Vocabulary(dict.fromkeys(slang.filler, True), sayings)


def _lexicon(reference: Reference, vocabulary: Vocabulary) -> Lexicon:
    def terms(texts: Iterable[str]) -> set[str]:
        return {term for text in texts for term in vocabulary.terms(words(text))}

    slang = reference.slang
    published = [card_set for card_set in reference.sets if card_set.category != "home-made"]
    titles = [*(term.name for term in reference.terms), *(card_set.name for card_set in published)]
    return Lexicon(
        vocabulary,
        asking=slang.asking,
        disputing=slang.disputing,
        topical=tuple(sorted(terms(titles) - terms(slang.plain))),
        scopes={s.name: tuple(" ".join(sorted(map(stem, words(text)))) for text in s.words) for s in slang.scope},
        notices=slang.notice,
    )


def _answers(reference: Reference, vocabulary: Vocabulary, names: dict[str, Name]) -> Iterator[tuple[str, Fields]]:
    """Each answer's key and terms. A card that an answer is about is a term too: its key."""

    def read(*texts: str | None) -> list[list[str]]:
        return [vocabulary.terms(words(text)) for text in texts if text]

    def read_naming(*texts: str) -> list[list[str]]:
        saids = [words(text) for text in texts]
        return [asking.terms_with_kinds(said, asking.mentions_in(said, names), vocabulary) for said in saids]

    def keys(cards: Iterable[str]) -> list[list[str]]:
        return [[f"card:{card}"] for card in cards]

    # The question that a ruling or dispute puts is one more way to ask for the rule on which it rests.
    put: dict[str, list[list[str]]] = defaultdict(list)
    ruled: dict[str, list[str]] = defaultdict(list)
    for ruling in reference.rulings:
        question = read_naming(ruling.question)
        for rule_id in ruling.rules[:1]:
            put[rule_id] += question
            ruled[rule_id] += ruling.cards
        if ruling.cards:
            fields = {"asked": question, "text": read_naming(ruling.answer), "cards": keys(ruling.cards)}
            yield f"ruling:{ruling.id}", fields
    for dispute in reference.disputes:
        for rule_id in dispute.rules[:1]:
            put[rule_id] += read_naming(dispute.title)
    for rule in reference.rules:
        fields = {
            "title": read(rule.title, rule.id),
            "asked": read(*rule.asked),
            "text": read(rule.text),
            "aside": read(rule.note, rule.example),
            "put": put[rule.id],
            "ruled": keys(ruled[rule.id]),
        }
        yield f"rule:{rule.id}", fields
    for dispute in reference.disputes:
        fields = {"asked": read_naming(dispute.title), "text": read(dispute.recommendation)}
        yield f"dispute:{dispute.id}", fields | {"cards": keys(dispute.cards)}
    for term in reference.terms:
        yield f"term:{term.name}", {"title": read(*term.names), "text": read(term.definition)}
    for card in reference.cards:
        fields = {"text": read(card.summary, " ".join(card.stats), f"{card.kind} ability"), "cards": keys([card.id])}
        yield f"card:{card.id}", fields


def _candidates(reference: Reference, names: dict[str, Name]) -> dict[str, Candidate]:
    def scopes(rule_id: str, field: str) -> tuple[str, ...]:
        every = reference.slang.scope
        return tuple(s.name for s in every if any(fnmatchcase(rule_id, slug) for slug in getattr(s, field)))

    rules = {}
    for rule in reference.rules:
        head_start = round(SCALE * HEAD_START * math.log(1 + len(rule.asked)))
        rules[rule.id] = Candidate(
            rule.id, rule.number, head_start, scopes(rule.id, "rules"), scopes(rule.id, "instead_of")
        )

    def resting_on(rule_ids: tuple[str, ...]) -> Candidate:
        rule = rules[rule_ids[0]] if rule_ids else Candidate("")
        return Candidate(rule.rule, within=rule.within, outside=rule.outside)

    def on_cards(ruling: Ruling) -> Candidate:
        """It is about the cards that its question names; others may come up only in its answer."""
        named = {card for mention in asking.mentions_in(words(ruling.question), names) for card in mention.name.ids}
        cards = tuple(card for card in ruling.cards if card in named) or ruling.cards[:1]
        return Candidate(resting_on(ruling.rules).rule, cards=cards)

    return {
        **{f"rule:{rule_id}": candidate for rule_id, candidate in rules.items()},
        **{f"ruling:{ruling.id}": on_cards(ruling) for ruling in reference.rulings if ruling.cards},
        **{f"dispute:{dispute.id}": resting_on(dispute.rules) for dispute in reference.disputes},
        **{f"term:{term.name}": resting_on(term.rules) for term in reference.terms},
    }


def _phrasings(fields: Fields) -> list[list[str]]:
    each = {tuple(sorted(set(terms) - {ELSEWHERE})) for field in PAIRED for terms in fields[field]}
    return [list(terms) for terms in sorted(each) if terms]


def _postings(answers: dict[str, Fields], emphasis: dict[str, float]) -> dict[str, Posting]:
    """Cards take no part in a term's rarity, so that a user's own cards change no other answer."""
    uses = _uses(answers)

    total = sum(_kind(key) != "card" for key in answers)
    postings = {}
    for term, times in sorted(uses.items()):
        having = max(1, sum(_kind(key) != "card" for key in times))
        rarity = CARD_RARITY if term.startswith("card:") else math.log((total + 1) / (having + 0.5))
        scale = SCALE * rarity * (PAIR if " " in term else emphasis.get(term, 1)) * (SATURATION + 1)
        weights = {key: round(scale * KINDS[_kind(key)] * n / (n + SATURATION)) for key, n in times.items()}
        postings[term] = Posting(round(rarity, 1), weights)
    return postings


def _uses(answers: dict[str, Fields]) -> dict[str, dict[str, float]]:
    """How often each answer uses each term, weighted by the field and against the field's usual length."""
    lengths: dict[tuple[str, str], list[int]] = defaultdict(list)
    for key, fields in answers.items():
        for field, texts in fields.items():
            lengths[_kind(key), field].append(sum(map(len, texts)))
    usual = {place: sum(sizes) / len(sizes) or 1 for place, sizes in lengths.items()}

    uses: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, fields in answers.items():
        for field, texts in fields.items():
            weight = FIELDS[field] / (1 - LENGTH + LENGTH * sum(map(len, texts)) / usual[_kind(key), field])
            for terms in texts:
                for term in terms + pairs(terms) if field in PAIRED else terms:
                    if ELSEWHERE not in term:
                        uses[term][key] += weight
    return uses


def _kind(key: str) -> str:
    return key.partition(":")[0]
