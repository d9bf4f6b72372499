"""Does a card belong in the decks? May some sets be combined?"""

from bmref.core.questions.ask.reading.token import having, sure
from bmref.core.questions.ask.ruling.hearing import Hearing, as_used, in_words
from bmref.core.questions.ask.ruling.ruling import Ruling, ruled
from bmref.core.questions.oracle import can
from bmref.core.words import listing


def in_the_game(hearing: Hearing) -> Ruling:
    return _including(hearing) if hearing.sentence.named else _combining(hearing)


def _including(hearing: Hearing) -> Ruling:
    sentence, options = hearing.sentence, hearing.game()
    sentence.heeds_only(("PLAYERS", "EDITION"), ())
    sure("players" in options and len(sentence.things) == 1)
    name = as_used(sentence.named[0])
    reading = f"Does {in_words(sentence.named[0])} belong in a game of {options['players']} players?"
    return ruled(can.can_include(hearing.records, name, **options), reading, ["can", "include", name], options)


def _combining(hearing: Hearing) -> Ruling:
    sentence = hearing.sentence
    sentence.heeds_only(("PLAYERS", "EDITION", "ALONE", "ONLY", "SET"), ())
    sure(not sentence.things and sentence.verb.tag in ("COMBINE", "USE", "WORK", "BOOST", ""))
    sure(sentence.opener and having(sentence.tokens, "SET") == having(sentence.main, "SET"))
    sets = [hearing.records.catalogue.sets[token.value] for token in having(sentence.main, "SET")]
    is_alone = sentence.asks("ALONE", "ONLY")
    # With no base set, the player may mean to add the sets to one.
    sure(len(sets) == 1 if is_alone else len(sets) > 1 and any(card_set.is_base for card_set in sets))
    options = {option: value for option, value in hearing.game().items() if option != "sets"}
    codes = [card_set.code for card_set in sets]
    reading = f"Can {listing(card_set.name for card_set in sets)} be played {'alone' if is_alone else 'together'}"
    reading += f" with {options['players']} players?" if "players" in options else "?"
    return ruled(can.can_combine(hearing.records, *codes, **options), reading, ["can", "combine", *codes], options)
