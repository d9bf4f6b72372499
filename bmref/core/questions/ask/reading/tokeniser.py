"""Turns a question's words into tokens: cards, people, numbers, and the tags of data/sayings.toml."""

import re

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.questions.ask.index import STEMS, Index, Settings
from bmref.core.questions.ask.reading.card_names import SHORTEST, TYPO_LENGTH, CardNames
from bmref.core.questions.ask.reading.token import KINDS, Token
from bmref.core.questions.ask.stems import stem
from bmref.core.questions.typos import within_a_typo
from bmref.core.words import singular, slug, words

LONGEST_SAYING = 9  # in words
_SHORTHAND = {
    "w/o": " without ", "w/": " with ", "b/c": " because ", "->": " then ", "→": " then ", ">": " then ",
    "@": " level ", "=": ",", " - ": ",", "Dr.": "Dr ", "dr.": "dr ", "vs.": "vs ", "T.P.K.": "TPK", "×": " x ",
}  # fmt: skip
_PUNCTUATION = {",": "COMMA", ";": "COMMA", ":": "COMMA", "(": "COMMA", ")": "COMMA", "—": "COMMA", "–": "COMMA",
                ".": "END=.", "!": "END=.", "…": "END=.", "\n": "END=.", "?": "END=?"}  # fmt: skip
_GAME_WORDS = ("room", "trap", "monster", "hero", "spell", "boss", "item", "miniboss")
# These may stand inside a long saying: "the heroes are already running".
_PADDING = ("already", "still", "just", "all", "now", "actually", "really", "even", "finally", "currently", "then")
_ASKS_FOR_A_NOD = (
    "yes",
    "yeah",
    "yep",
    "eh",
    "huh",
    "innit",
    "good",
    "cool",
    "please",
    "pls",
    "ruling",
    "judge",
    "ref",
)
_BEFORE_A_NOUN = ("my", "his", "her", "their", "our", "your", "on", "cast", "play", "use", "build")
# What only a player does, and what a card may do too.
_OF_A_PLAYER = ("USE", "BUILD", "SAY", "PAY", "PROMOTE", "COVER")
_NOUNS_TOO = ("KILL", "CANCEL", "DO=swap", "DO=steal", "DO=move", "DO=destroy")
_OF_ANYONE = ("HAVE", "DO", "CANCEL", "SPELL", "IS", "GET", "ALREADY", "CLAIM", "LURE")


class Word(Value, frozen=True):
    text: str  # folded; a punctuation mark stands alone
    capital: bool = False  # it has a capital letter, and starts no sentence
    possessive: bool = False


def split(question: str) -> list[Word]:
    for short, meant in _SHORTHAND.items():
        question = question.replace(short, meant)
    found: list[Word] = []
    for chunk in re.findall(r"[,;:()—–.!…\n?+]|[^\s,;:()—–.!…?+]+", question):
        if chunk in _PUNCTUATION or chunk == "+":
            found.append(Word(chunk))
            continue
        if chunk[0] in "-−" and chunk[1:2].isdigit():
            found.append(Word("-"))
        capital = chunk != chunk.lower() and bool(found) and found[-1].text not in ".!?\n"
        # "lvl2" and "8hp" are two words each, but "2nd" is one.
        parts = re.findall(r"[0-9]+(?:st|nd|rd|th)?|[^0-9 ]+", " ".join(words(chunk)))
        found += [Word(part, capital, chunk.endswith(("'s", "’s"))) for part in parts]
    return found


class Tokeniser:
    """At each word the longest reading wins. Of two as long, a seated player beats a card, and a card a tag."""

    def __init__(self, question: str, catalogue: Catalogue, index: Index, settings: Settings) -> None:
        self.words, self.index, self.settings = split(question), index, settings
        self.said = [word.text for word in self.words]
        self.stems = [stem(text) for text in self.said]
        self.is_padded = any(text in _PADDING for text in self.said)
        self.sayings = index.sayings(dict.fromkeys(text[:2] for text in self.said))
        self.longest = [self._saying(at) for at in range(len(self.said))]  # the saying that starts at each word
        known = [size > 0 for size, _ in self.longest]
        self.names = CardNames(self.said, known, catalogue, index, settings.sets)

    def tokens(self) -> list[Token]:
        found = [Token("END=.")]
        at = 0
        while at < len(self.said):
            size, more = self._read(at, found)
            for token in more:
                if token.tag == "FORMER":
                    found.append(_one_of_two(found, int(token.value)))
                elif token.tag == found[-1].tag == "SORT":
                    found[-1].value = " ".join(dict.fromkeys([*found[-1].value.split(), token.value]))
                elif token.tag == found[-1].tag == "END":
                    found[-1].value = max(token.value, found[-1].value)  # "?!" still asks
                else:
                    found.append(token)
            at += size
        if found[-1].tag != "END":
            found.append(Token("END=."))
        for at in range(1, len(found) - 1):
            if _is_a_player(found[at - 1], found[at], found[at + 1]):
                found[at] = Token(f"WHO={found[at].word}")
        return found

    def _read(self, at: int, found: list[Token]) -> tuple[int, list[Token]]:
        """How many words are read from here, and as what."""
        word, last = self.words[at], found[-1]
        after = self.said[at + 1] if at + 1 < len(self.said) else ""
        if word.text == "!" and last.card and last.card.name.endswith("!"):
            return 1, []
        if word.text == "?" and (last.tag == "COMMA" or last.value == ".") and self._ends_on_a_lost_word(at):
            return 1, [Token("UNKNOWN"), Token("END=?")]
        if word.text in _PUNCTUATION:
            return 1, [Token(_PUNCTUATION[word.text])]
        if word.text in "+-":
            signed = Token(f"{'PLUS' if word.text == '+' else 'MINUS'}={after}")
            return (2, [signed]) if len(after) == 1 and after.isdigit() else (1, [Token("WITH", "plus")])
        if word.text.isdigit() and self.longest[at][0] < 2:
            return 1, [Token(f"NUMBER={word.text}" if len(word.text) < 4 else "UNKNOWN")]
        if seated := self._seated(at):
            return seated
        size, tags = self.longest[at]
        for start, (end, name) in self.names.whole.items():
            if at < start < at + size < end and not name.everyday:  # in "my Kid Croak", nobody's kid is meant
                size, tags = self._saying(at, start - at)
        name_size, card = self.names.at(at, stressed=self._is_stressed(at, last), beat=size)
        if name_size == 1 and not size and self._is_plain_english(at, card):
            name_size, card = 0, None
        # "The Mine" is no pronoun, once Unstable Mine has been named.
        if size == 1 and not card and self.said[at - 1] == "the" and word.text not in _GAME_WORDS:
            card = self.names.named_with(at) if word.capital or tags == "WHO=me" else None
            name_size = 1 if card else name_size
        if card and card.kind == "hero" and after == "room" and not word.possessive:
            card = None  # "the Vampire room"
        if card:
            only_word = self.stems[at] if name_size == 1 else ""
            return name_size, [Token(f"{card.kind.upper()}={slug(card.name)}", only_word, card)]
        if name_size > (1 if word.possessive and self.sayings.get(word.text[:-1]) == "WHO=named" else 0):
            return name_size, [Token("DOUBT=name", self.stems[at])]  # it could be more than one card
        if word.possessive and word.capital and tags.partition("=")[0] not in ("WHO", "IT", "SORT", "HOST", *KINDS):
            size, tags = 1, "WHO=named"  # "Max's", whatever else "max" means
        if not size:
            size, tags = 1, self._unlisted(word)
        if tags.startswith("DO=") and self.said[at - 1] in ("a", "an", "the") and word.text.endswith("ed"):
            tags = "STATE=deactivated" if tags == "DO=deactivate" else "DOUBT"  # "a destroyed room"
        if size == 1 and tags in _NOUNS_TOO and self._is_a_cards_deed(at, found):
            tags = "DOUBT" if word.text == "counters" else "ABILITY"
        if tags == "WHO=named":
            return 1, [Token(f"WHO={word.text.removesuffix('s') if word.possessive else word.text}")]
        read = [Token(tagged, self.stems[at]) for tagged in tags.split()]
        for token in read:
            token.is_passive = word.text.endswith(("ed", "able", "ible"))
        return size, read

    def _is_a_cards_deed(self, at: int, found: list[Token]) -> bool:
        """ "Timebender's cancel" and "Paddywhack's level 3 kill" name an ability, and ask nothing."""
        back = 3 if [token.tag for token in found[-2:]] == ["LEVEL", "NUMBER"] else 1
        card = found[-back].card
        is_its_own = card is not None and "'" not in card.name and at >= back and self.words[at - back].possessive
        has_an_object = back == 3 and "".join(self.said[at + 1 : at + 2]).isalnum()  # "does the level 2 cancel it"
        return is_its_own and not has_an_object and not self.said[at].endswith(("ed", "ing"))

    def _ends_on_a_lost_word(self, at: int) -> bool:
        """A word that changes nothing elsewhere may be all that is asked: "A next to B. Good combo?"."""
        return at > 0 and self.said[at - 1].isalpha() and self.said[at - 1] not in _ASKS_FOR_A_NOD

    def _is_stressed(self, at: int, last: Token) -> bool:
        """It stands where a card's name would, so "smash" is the Spell."""
        is_the_subject = at == 0 and self.said[1:2] in (["during"], ["on"], ["in"])
        return self.words[at].capital or is_the_subject or last.tag in ("USE", "DOES", "CAN") or last.word == "is"

    def _is_plain_english(self, at: int, card: Card | None) -> bool:
        """One who gives names their capitals does not mean Short Circuit by "falls short"."""
        if at == 0 or self.words[at].capital or at in self.names.whole or (card and card.id in self.names.in_full):
            return False
        is_a_typo = card and singular(self.said[at]) not in map(singular, words(card.name))
        if is_a_typo or (card and card.kind in ("boss", "miniboss")):
            return False  # such a name, or a typo, is no everyday word
        is_a_noun = self.said[at - 1] in _BEFORE_A_NOUN or self.words[at - 1].possessive or self.said[at - 1] in ".!?"
        return not is_a_noun and any(self.words[start].capital for start in self.names.whole)

    def _saying(self, at: int, most: int = LONGEST_SAYING) -> tuple[int, str]:
        for end in range(min(len(self.said), at + most), at, -1):
            tags = self.sayings.get(" ".join(self.said[at:end]))
            if tags is None:
                tags = self.sayings.get(" ".join(self.stems[at:end]) + STEMS)
            if tags is None and self.is_padded and end > at + 3:
                inner = [text for text in self.said[at + 1 : end - 1] if text not in _PADDING]
                tags = self.sayings.get(" ".join([self.said[at], *inner, self.said[end - 1]]))
            is_hers = end > at + 1 and self.said[end - 1] == "her" and self._starts_a_name(end)  # "dump her Zone"
            if tags is not None and not is_hers:
                return end - at, tags
        return 0, ""

    def _starts_a_name(self, at: int) -> bool:
        return at < len(self.said) and self.said[at].isalpha() and self.said[at] not in self.sayings

    def _seated(self, at: int) -> tuple[int, list[Token]] | None:
        for name in self.settings.seats:
            wanted = words(name)
            spelt = " ".join(self.said[at : at + len(wanted)])
            is_pronoun = self.sayings.get(spelt, "").startswith("WHO=me")
            if wanted and spelt in (" ".join(wanted), " ".join(wanted) + "s") and not is_pronoun:
                return len(wanted), [Token(f"WHO=@{name}")]
        return None

    def _unlisted(self, word: Word) -> str:
        """The tags of a word that no list has: those of the one word that it is a typo of, or else a name's."""
        if len(word.text) >= TYPO_LENGTH and not self.index.rarities([stem(word.text)]):
            alike = [said for said in self.index.sayings([word.text[:2]]) if said.isalpha()]
            meant = {self.sayings[said] for said in within_a_typo(word.text, alike)}
            if len(meant) == 1:
                return min(meant)
        return "WHO=named" if word.possessive else "UNKNOWN"


def _one_of_two(said: list[Token], which: int) -> Token:
    """ "The former" or "the latter", once just two cards have been named."""
    cards = [token for token in said if token.card]
    if len({card.value for card in cards}) != 2 or cards[0].value == cards[1].value:
        return Token("DOUBT")
    return Token(f"{cards[which].tag}={cards[which].value}", "", cards[which].card)


def _is_a_player(before: Token, token: Token, after: Token) -> bool:
    """A word that no list has is a name if it does something. So is a Hero's first name, if it plays a card."""
    if token.tag == "HERO" and token.card and token.word and not token.abilities:
        return after.tag in _OF_A_PLAYER or (after.tag in ("ROOM", "SPELL", "MINIBOSS") and before.tag != "CAN")
    if token.card and 0 < len(token.word) <= SHORTEST and token.word not in map(stem, words(token.card.name)):
        return after.tag in ("USE", "BUILD", "SAY") and before.tag != "CAN"  # "Lou" is not Genie Lounge
    if token.tag == "DOUBT" and token.value == "name":
        return after.tag in ("USE", "SAY") and before.tag in ("END", "COMMA", "IF", "WHILE", "AFTER", "AND", "CAN")
    if token.tag != "UNKNOWN" or (before.tag == "WHO" and before.value != "other"):
        return False
    opens_a_clause = before.tag in ("END", "COMMA", "IF", "WHILE", "AFTER", "AND", "BUT", "WHO")
    if before.tag == "CAN" and after.tag in ("STILL", "RESPOND"):
        return True
    return after.tag in _OF_A_PLAYER or (after.tag in _OF_ANYONE and (opens_a_clause or before.tag == "CAN"))
