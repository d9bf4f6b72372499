"""The forms of question that get the oracle's ruling. They are data: the site reads questions by the same rows.

Every pattern is matched against folded words with one space between them, and must mean the same in Python and in
JavaScript. In them a card or set is its kind in capitals and, until the forms are tried, its place: ROOM0, MINIBOSS1.
"""

from bmref.model import Value


class Rewrite(Value, frozen=True, array_like=True):
    pattern: str
    becomes: str = ""


class Phrase(Value, frozen=True, array_like=True):
    """Words that give one fact. They are taken out of the question, but for what their one group holds."""

    pattern: str
    fact: str
    value: str
    says: str = ""


class Form(Value, frozen=True, array_like=True):
    """A whole question. In its texts, {0} is the first card that the question names, {1} the second, and so on."""

    pattern: str
    ask: str  # the word after `bmref can`
    says: str
    card: str = "{0}"
    line: str = ""
    at: str = ""
    needs: tuple[str, ...] = ()  # one of these facts or marks must be given; "usual players" are the settings'


# Said of the game, or of the moment. They are read first, since some hold the word "room".
_GIVEN = "(?:when |while |if |^)"
_IN = f"(?:(?:{_GIVEN}(?:we are|were|i am|im) )?in|during|at|{_GIVEN}(?:it is|its)) (?:the |my |a |an )?(?:own )?"
_WE_ARE = f"{_GIVEN}(?:there are|there is|theres|we have|(?:we are |were |im |i am )?playing(?: with| a)?|we are|were) "
_PLAYERS = "(?:players?|people|persons?|of us)"
_OPENING = "^(?=[^ ]+ (?:players? )?(?:game|can i|can we|do we|is) )"  # as in "4 players: do we use Ponurak?"
_COUNTS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
CONDITIONS = (
    *(
        Phrase(
            f"(?:(?:in|for) (?:a |an |our )?|with |for |at |{_WE_ARE}|{_OPENING})"
            f"(?:only |just )?(?:(?:{digit}|{word}) {_PLAYERS}|{digit} ?p)(?: games?)?"
            f"|in a game (?:of|with|for) (?:{digit}|{word})(?: players| people)?",
            "players", digit, f"with {digit} players",
        )
        for digit, word in _COUNTS.items()
    ),
    Phrase("(?:in|with|under) the (?:2023|(?:10th |tenth )?anniversary) (?:edition|rules)", "edition", "2023",
           "under the 2023 rules"),
    Phrase("(?:in|with|under) the (?:classic|old|original) (?:edition|rules)", "edition", "classic",
           "under the rules before 2023"),
    Phrase(f"{_IN}set ?up(?: phase)?", "phase", "setup", "during setup"),
    Phrase(f"{_IN}(?:beginning|start) of (?:the |a )?(?:turn|round)(?: phase)?|{_IN}beginning phase", "phase",
           "beginning", "at Beginning of Turn"),
    Phrase(f"{_IN}build(?:ing)? phase|(?:in|during) build(?:ing)?", "phase", "build", "in the Build phase"),
    Phrase(f"{_IN}reveal(?: phase| step)?", "phase", "reveal", "during the reveal"),
    Phrase(f"{_IN}bait(?:ing)?(?: phase)?", "phase", "bait", "in the Bait phase"),
    Phrase(f"{_IN}adventure(?: phase)?", "phase", "adventure", "in the Adventure phase"),
    Phrase(f"{_IN}end of (?:the |a )?(?:turn|round)(?: phase)?|{_IN}end phase", "phase", "end", "at End of Turn"),
    Phrase("before (?:a|the) hero (?:enters|goes into|walks into) (?:my|the|a) dungeon", "step", "before-entry",
           "before a Hero enters the dungeon"),
    Phrase("(?:as|while) (?:a|the) hero (?:enters|is entering) (?:a|the|my) room", "step", "entering",
           "as a Hero enters a Room"),
    Phrase("after (?:the |room |(?:a|the) rooms )?damage(?: is dealt)?|after (?:a|the) room deals (?:its )?damage",
           "step", "after-damage", "after a Room's damage"),
    Phrase("(?:in )?between (?:two )?rooms", "step", "between-rooms", "between Rooms"),
    Phrase("during scoring|while (?:a|the) hero is (?:being )?scored", "step", "scoring", "while a Hero is scored"),
    Phrase("(?:with|if i have) (?:no|0|zero) (?:coins?|money)|without (?:a |any )?(?:coins?|money)", "coins", "0",
           "with no coins"),
)  # fmt: skip

# Compiling every pattern is slow, so the terminal tries a phrase only if the question has the cue for its fact.
CUES = {
    "players": "player|people|person|of us|game|[2-6] ?p",
    "edition": "edition|rules",
    "phase": "phase|set ?up|turn|round|(?:in|during) build|reveal|bait|adventure",
    "step": "hero|damage|between|scoring",
    "coins": "coin|money",
    "level": "level| [1-3]",
    "state": "deactivated|frozen|disabled|down|turn|round|just",
}

# Words that say nothing, and would otherwise be read as a Monster Room.
GAME_TITLE = "in boss monster"

# A card that does not matter, as the dungeon line has it.
STAND_IN = (
    "(?:(?:advanced|ordinary|cleric|fighter|mage|thief|explorer) )*(?:(?:monster |trap )?room|monster|trap)|mini ?boss"
)

# Applied in order, once the cards are read: they leave out courtesies, and bring verbs to one wording.
_BUILDABLE = "(?:ROOM|MINIBOSS)[0-9]+"
_HELLO = "(?:hi|hey|hello|so|ok|okay|quick question|question|rules question)"
_THANKS = "(?:please|pls|thanks|thank you|or not|legally|yes or no)"
_FINE = "(?:legal|ok|okay|allowed|possible|fine|alright|permitted)"
REWRITES = (
    Rewrite(f"^{_HELLO}(?: {_HELLO})*"),
    Rewrite(f"{_THANKS}(?: {_THANKS})*$"),
    # A move that is told first and asked about afterwards.
    Rewrite(f"(?:can i(?: do (?:that|this|it))?|(?:is|was) (?:that|this|it) {_FINE})$", "ASKED"),
    Rewrite("^(?:i want|i wanted|i would like|id like) to(?= .* ASKED)", "can i"),
    Rewrite("^i (?:built|put|placed)(?= .* ASKED)", "can i build"),
    Rewrite("^i played(?= .* ASKED)", "can i play"),
    Rewrite("^i cast(?= .* ASKED)", "can i cast"),
    Rewrite("ASKED"),
    Rewrite("(?:right |directly )?(?:beside|adjacent to|alongside|next to)", "next to"),
    Rewrite("(?:right |directly |straight )?(?:on top of|over the top of|on to|onto|upon|atop|over|on)", "on"),
    Rewrite("sit on", "go on"),
    Rewrite("(?<=next to )another one$", "ANOTHER"),
    Rewrite("(?:(?<=next to )|(?<= on ))another"),
    Rewrite("(?:a|an|the|my own|my|our)"),
    Rewrite("(?<=[0-9] )(?:card|spell)"),
    Rewrite("in dungeon$"),
    Rewrite("(?:could|may)", "can"),
    Rewrite("^(?:am i|are we|are you|is player) (?:allowed|able|permitted|ok) to", "can i"),
    Rewrite(f"^(?:is it|would it be) {_FINE} (?:to|for me to|if i)|^do rules (?:let me|allow me to)", "can i"),
    Rewrite(f"^is it {_FINE} for(?= [A-Z]+[0-9]+ to )|^is(?= [A-Z]+[0-9]+ (?:allowed|able) to )", "can"),
    Rewrite("(?<=[0-9] )(?:allowed |able )?to(?= (?:be|go) )"),
    Rewrite("^can (?:we|you|u|player|one)", "can i"),
    Rewrite("^build", "can i build"),
    Rewrite("^cast", "can i cast"),
    Rewrite("^can(?= (?:build|put|place|play|cast|use|activate|promote|include|combine|mix) )", "can i"),
    Rewrite("(?<=^can i )(?:still|legally|just|actually)"),
    Rewrite("(?<=^can i )(?:put down|lay down|lay|drop|stick)(?= .* (?:on|next to) )", "put"),
    Rewrite("(?<=^can i )(?:trigger|fire off|fire|set off|pop)", "activate"),
    Rewrite("(?:lvl|lv)", "level"),
)

# Said of one card.
_LEVELS = {"1": "one", "2": "two", "3": "three"}
_OFF = "(?:deactivated|frozen|disabled)"
_WHILE = "(?:that is|which is|thats|(?:if|while|when) (?:it is|its|hes|he is))"
MARKS = (
    *(
        Phrase(pattern.format(level=f"level ?(?:{digit}|{word})", digit=digit), "level", digit)
        for digit, word in _LEVELS.items()
        for pattern in (
            "{level} (?:(?:power |ability )?of )?(MINIBOSS[0-9]+)",
            f"(MINIBOSS[0-9]+) (?:(?:{_WHILE} )?(?:at |on )?{{level}}(?: power| ability)?|{{digit}})",
        )
    ),
    Phrase("(MINIBOSS[0-9]+) (?:from level (?:1|one) )?to level (?:2|two)$", "level", "1"),
    Phrase("(MINIBOSS[0-9]+) (?:from level (?:2|two) )?to level (?:3|three)$", "level", "2"),
    Phrase(f"{_OFF} (ROOM[0-9]+)", "state", "deactivated"),
    Phrase(f"(ROOM[0-9]+) (?:{_WHILE} )?{_OFF}", "state", "deactivated"),
    Phrase("face ?down (ROOM[0-9]+)", "state", "face-down"),
    Phrase(f"({_BUILDABLE}) (?:on |in )?(?:same )?(?:turn|round) (?:that )?"
           "(?:(?:i|you) (?:built?|build|play|played|reveal|revealed) (?:it|him|her)|(?:it is|its|it was) built)",
           "state", "new"),
    Phrase(f"({_BUILDABLE}) (?:that )?i just (?:built|played|revealed)", "state", "new"),
)  # fmt: skip
STATE_WORDS = {"deactivated": "deactivated", "face-down": "face down", "new": "built this turn"}

_PUT, _BE_PUT = "(?:build|put|place|play|attach|stack)", "(?:be (?:built|put|placed|played|attached)|go)"
_LEGAL = "(?:legal|allowed|ok|okay|fine)"
_IN_OR_ON = "(?:on|to|in)"
_HOSTING = "(?:with|that has|which has|that already has|holding|hosting)"
_HOSTED = "(?: on it| in it| under it| attached)?"
_IN_PLAY = "(?: in dungeon| in play| out)?"
_NEW_SLOT = "(?:(?:in|on|into|as) (?:new|empty|open) (?:slot|space|spot)|on its own|by itself|alone)"
_MOMENT = ("phase", "step")
_ANY_CARD = "(?:ROOM|MINIBOSS|SPELL|BOSS|HERO|ITEM)"
_SET = "(?:BASE|EXPANSION)(?: game| set| box| expansion)?"
_MORE_SETS = f"(?:(?: and| with| plus| into)? {_SET})"
_ALONE = "(?:alone|on its own|by itself|standalone)"


def _building(where: str, card: str = "(?:ROOM|MINIBOSS)") -> str:
    return (
        f"can i {_PUT} {card} {where}|can {card} {_BE_PUT} {where}|does {card} (?:go|fit) {where}"
        f"|(?:is )?{card} {where} {_LEGAL}|(?:is {card}|would {card} be) {_LEGAL} {where}"
    )


# The first that matches the whole question is taken, so a word that no row reads means no ruling.
FORMS = (
    Form(_building("on ROOM") + "|can ROOM (?:cover|replace) ROOM", "build", "Can {0} be built on {1}", line="{1}",
         at="1"),
    Form(_building(f"(?:{_IN_OR_ON}|under) ROOM", "MINIBOSS"), "build", "Can {0} be built on {1}", line="{1}", at="1"),
    Form("can i (?:(?:cover|replace|build on) ROOM with|upgrade ROOM (?:to|into|with)) ROOM"
         "|can ROOM be (?:(?:covered|replaced) (?:by|with)|upgraded (?:to|into|with)) ROOM"
         "|can (?:i build on ROOM with|ROOM (?:host|take|hold)) MINIBOSS", "build",
         "Can {1} be built on {0}", card="{1}", line="{0}", at="1"),
    Form(_building(f"{_IN_OR_ON} ROOM {_HOSTING} MINIBOSS{_HOSTED}"), "build",
         "Can {0} be built on {1}, which hosts {2}", line="{1} + {2}", at="1"),
    Form(_building("on MINIBOSS"), "build", "Can {0} be built on the Room that hosts {1}", line="room + {1}", at="1"),
    Form(_building("(?:in|on) same ROOM as MINIBOSS"), "build", "Can {0} be built on {1}, which hosts {2}",
         line="{1} + {2}", at="1"),
    Form(_building("next to MINIBOSS") + "|MINIBOSS next to MINIBOSS", "build",
         "Can {0} be built on the Room next to {1}", line="room + {1}, room", at="2"),
    Form(f"(?:i have MINIBOSS|MINIBOSS is) (?:on|in) ROOM can i {_PUT} MINIBOSS next to (?:it|him|her)",
         "build", "Can {2} be built on the Room next to {1}, which hosts {0}", card="{2}", line="{1} + {0}, room",
         at="2"),
    Form(f"i have MINIBOSS{_IN_PLAY} can i {_PUT} MINIBOSS next to (?:it|him|her)"
         f"|can i {_PUT} MINIBOSS and MINIBOSS (?:next to each other|side by side)", "build",
         "Can {1} be built on the Room next to {0}", card="{1}", line="room + {0}, room", at="2"),
    Form(f"i have ROOM{_IN_PLAY} can i (?:{_PUT} (?:ROOM|MINIBOSS) on (?:it|top)|(?:cover|upgrade) it with ROOM)",
         "build", "Can {1} be built on {0}", card="{1}", line="{0}", at="1"),
    Form(_building("next to ANOTHER", "MINIBOSS"), "build", "Can {0} be built on the Room next to another Miniboss",
         line="room + miniboss, room", at="2"),
    Form(_building("next to ROOM"), "build", "Can {0} be built on the Room next to {1}",
         line="{1}, room", at="2"),
    Form(_building(f"next to ROOM {_HOSTING} MINIBOSS{_HOSTED}", "MINIBOSS"), "build",
         "Can {0} be built on the Room next to {1}, which hosts {2}", line="{1} + {2}, room", at="2"),
    Form(_building("next to MINIBOSS (?:who|that|which) is (?:on|in) ROOM", "MINIBOSS"), "build",
         "Can {0} be built on the Room next to {2}, which hosts {1}", line="{2} + {1}, room", at="2"),
    Form(_building("(?:on|in) ROOM next to MINIBOSS"), "build",
         "Can {0} be built on {1}, next to the Room that hosts {2}", line="room + {2}, {1}", at="2"),
    Form(_building(f"(?:on|in) ROOM next to ROOM {_HOSTING} MINIBOSS{_HOSTED}"), "build",
         "Can {0} be built on {1}, next to {2}, which hosts {3}", line="{2} + {3}, {1}", at="2"),
    Form(_building(_NEW_SLOT), "build", "Can {0} be built in a new slot", line="room", at="new"),
    Form(_building("as new ROOM", "ROOM"), "build", "Can {0} be built in a new slot", line="room", at="new"),
    # With no place given, to "play" a Room may be to use its ability.
    Form("can i (?:build|place) (?:ROOM|MINIBOSS)|can (?:ROOM|MINIBOSS) be (?:built|placed)"
         "|can i (?:play|attach) MINIBOSS|can MINIBOSS be (?:played|attached)", "build", "Can {0} be built",
         line="room", needs=(*_MOMENT, "coins")),
    Form("can i build (?:ROOM|MINIBOSS)|can (?:ROOM|MINIBOSS) be built", "build", "Can {0} be built", line="room",
         needs=("players",)),

    Form("can i (?:promote|upgrade|level up) MINIBOSS|can MINIBOSS be (?:promoted|upgraded)", "promote",
         "Can {0} be promoted", line="room + {0}", at="1"),
    Form("can i (?:promote|upgrade|level up) MINIBOSS (?:on|in) ROOM|can MINIBOSS be promoted (?:on|in) ROOM",
         "promote", "Can {0} be promoted on {1}", line="{1} + {0}", at="1"),

    Form("can i (?:cast|play|use) SPELL|can SPELL be (?:cast|played|used)"
         f"|is SPELL (?:playable|castable|usable|{_LEGAL})",
         "cast", "Can {0} be cast", needs=_MOMENT),
    Form("can i cast SPELL|can SPELL be cast", "cast", "Can {0} be cast"),

    Form("can i (?:use|activate) MINIBOSS|can MINIBOSS be (?:used|activated)", "activate", "Can {0} be used",
         line="room + {0}", needs=(*_MOMENT, "level")),
    Form("can i (?:use|activate) MINIBOSS (?:on|in) ROOM", "activate", "Can {0} be used while it is on {1}",
         line="{1} + {0}", needs=("deactivated",)),
    Form("can i (?:use|activate) (?:ROOM(?: ability| power)?|(?:ability|power) (?:of|on) ROOM)|is ROOM usable"
         "|can ROOM(?: ability| power)? be (?:used|activated)", "activate", "Can {0} be used", needs=_MOMENT),
    Form("can i (?:use|activate) (?:BOSS|ITEM)(?: ability| power)?|can (?:BOSS|ITEM) be (?:used|activated)",
         "activate", "Can {0} be used", needs=_MOMENT),

    Form(f"(?:can|do|should) (?:i|we|you) (?:use|include|keep|play|play with|play as) {_ANY_CARD}(?: in)?(?: deck)?"
         f"|(?:can|do|should) (?:i|we|you) (?:shuffle in {_ANY_CARD}|(?:shuffle|leave) {_ANY_CARD} in(?: deck)?)"
         f"|can i (?:be|pick|choose) BOSS|is {_ANY_CARD} (?:ok|okay|fine|playable)|does {_ANY_CARD} get used"
         f"|(?:is|can) {_ANY_CARD} (?:be )?(?:used|included|played|allowed|legal|in game|in deck)"
         f"|is {_ANY_CARD}(?: in)?|should {_ANY_CARD} be (?:used|included|in game|in deck)"
         f"|does {_ANY_CARD} (?:belong|belong in deck|go in|go in deck|stay in|stay in deck)",
         "include", "Does {0} belong in the game", needs=("players",)),
    # "Should I use Boulder Ramp" is more likely about its ability.
    Form(f"(?:do (?:we|you) use|(?:do|should) (?:i|we|you) include|can i include) {_ANY_CARD}", "include",
         "Does {0} belong in the game", needs=("usual players",)),
)  # fmt: skip

# For a question that names sets. {all} is all of them.
SET_FORMS = (
    Form(f"can i (?:play|use) {_SET} {_ALONE}|can i play (?:with )?(?:only|just) {_SET}|can {_SET} be played {_ALONE}"
         f"|is {_SET} standalone", "combine", "Can {all} be played alone"),
    # With no base set, the player may mean to add the sets to one, so that is left unread.
    Form(f"(?=.*BASE)(?:can i (?:combine|mix|merge|play|play with|use) {_SET}{_MORE_SETS}+(?: together)?"
         f"|can i add {_SET} to {_SET}|can {_SET} be (?:combined|mixed|played|used){_MORE_SETS}+"
         f"|can {_SET}{_MORE_SETS}+ be (?:combined|mixed|played together)"
         f"|does {_SET} (?:work|go|mix){_MORE_SETS}+|is {_SET} compatible{_MORE_SETS}+)",
         "combine", "Can {all} be played together"),
)  # fmt: skip
