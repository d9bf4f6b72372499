"""May this room or miniboss be built in this place? One row a rule; engine/build_facts.py names the facts."""

from bmref.core.verdicts.messages import row

BUILD = (
    # The moment.
    row("card=miniboss phase=other|setup extra=none|room-only", "no", "miniboss-build",
        "A miniboss is built in the Build phase, and this is {phase}."),
    row("card=miniboss phase=setup", "no", "setup-first-room",
        "The build before the first turn is a room. No source lets a miniboss replace it.",
        dispute="miniboss-setup"),
    row("card=room phase=other extra=none", "no", "build-face-down",
        "A room is built in the Build phase, and this is {phase}."),
    row("card=room phase=setup rooms=some|full", "no", "setup-first-room",
        "Setup allows one room, beside the boss, and this dungeon already has one."),
    row("built=yes extra=none", "no", "build-one",
        "You have already built this turn. A room or a miniboss uses the turn's one build."),
    row("built=yes extra=room-only", "judge", "miniboss-build",
        "{name} grants an extra room. Against: a miniboss replaces only the normal build. For: the insert has "
        "it built in place of a room. You could instead make the miniboss your normal build, and a room the extra one.",
        each="extra", dispute="miniboss-extra-build", lean="no"),
    row("extra=same-stack", "no", "build-extra",
        "{name} grants another build, but not on the stack that you have just built on.", each="extra"),
    row("built=yes extra=none", "no", "build-extra", "{quote} That does not grant this build now.", each="idle",
        aside=True),
    row("extra=unknown", "depends", None,
        "{quote} It is unknown whether the room that you are building is of that kind.",
        each="extra", topic="the kind of room: yes for any {extra_kind}"),
    row("card=room banned=yes", "no", None, "{quote}", each="banned"),
    row("card=miniboss banned=yes", "judge", "miniboss-build",
        "{name} forbids building a room. Against: a miniboss takes the place of a room build, and there is "
        "none to give up. For: a miniboss is not a room.",
        each="banned", dispute="miniboss-under-build-ban", lean="no"),

    # A new slot.
    row("place=new card=miniboss", "no", "miniboss-placement",
        "A miniboss needs a room to go on."),
    row("place=new rooms=full", "no", "build-max-five", "The dungeon already has five slots."),
    row("place=new rooms=full blank=yes", "no", "build-max-five",
        "A deactivated room still fills its slot.",
        dispute="deactivated-slot"),
    row("place=new advanced=yes", "no", "build-advanced",
        "{card} cannot open a new slot: an Advanced room must cover another room."),
    row("place=new advanced=unknown", "depends", "build-advanced",
        "It is unknown whether {card} is Advanced, and an Advanced room never opens a new slot.",
        topic="whether {card} is Advanced: yes if it is an ordinary room"),

    # A miniboss on a room.
    row("card=miniboss hosting=yes", "no", "miniboss-one-per-room",
        "That room already has {name}, and the community guide forbids a second miniboss. The official texts "
        "are silent on it.",
        each="hosting", dispute="miniboss-on-miniboss"),
    row("card=miniboss beside=active", "no", "miniboss-adjacent",
        "Slot {at} has {name}; no miniboss may be built beside it.", each="beside"),
    row("card=miniboss beside=deactivated", "judge", "miniboss-adjacent",
        "{name} is next door on slot {at}, but that room is deactivated. For: the community guide bans building "
        "only beside an active miniboss. Against: the insert's ban has no exception.",
        each="beside", dispute="miniboss-beside-deactivated", lean="yes"),
    row("card=miniboss host=deactivated|face-down", "judge", "miniboss-placement",
        "Slot {slot} is {state}. Against: no room could be built there, and a miniboss is placed like any build. "
        "For: that ban names only rooms, and a miniboss may go on any room.",
        dispute="miniboss-on-deactivated", lean="no"),

    # A room on a room.
    row("card=room host=deactivated", "no", "build-not-on-deactivated",
        "Slot {slot} is deactivated, and no room may be built on it."),
    row("card=room host=face-down", "no", "build-not-on-face-down",
        "Slot {slot} is face down, and no room may be built on it."),
    row("advanced=yes match=no", "no", "build-advanced",
        "An Advanced room must share a treasure with the room that it covers: {card} has {treasure}, and "
        "slot {slot} has {host_treasure}."),
    row("advanced=yes match=unknown", "depends", "build-advanced",
        "An Advanced room must share a treasure with the room that it covers, but {unseen} is unknown.",
        topic="{unseen}: yes if {wanted}", advice='Look at the card, and type what it is, as in "{example} room".'),
    row("advanced=unknown match=no|unknown", "depends", "build-advanced",
        "It is unknown whether {card} is Advanced. If it is, it must share a treasure with slot {slot}.",
        topic="whether {card} is Advanced: yes if it is an ordinary room"),
    row("barred=yes", "no", "room-ability-visible", "{quote}", each="barred"),
    row("barred=unknown", "depends", None, "{quote} It is unknown whether the room that you are building is one.",
        each="barred", topic="the kind of room: {name} bars any {barred_kind}"),
    row("barred=covered", "judge", "build-under-face-down",
        "{quote} That room lies under a face-down card. For building: it counts as covered until the reveal. "
        "Against: no source says that its ability stops.",
        each="barred", dispute="under-face-down", lean="yes", allowed_on="no"),
    row("barred=yes match=waived", "warning", None,
        "{name} lifts only the need for a treasure match, not another card's ban.", each="waiver"),

    # No board was given.
    row("place=none card=miniboss", "depends", "miniboss-placement",
        "It needs a face-up, active room of yours, of any treasure or type.", topic="the dungeon"),
    row("place=none card=miniboss", "depends", "miniboss-one-per-room",
        "That room must not have a miniboss already.", topic="the dungeon"),
    row("place=none card=miniboss", "depends", "miniboss-adjacent",
        "The rooms next to it must not have one either.", topic="the dungeon"),
    row("place=none card=room advanced=no|unknown", "depends", "build-ordinary",
        "An ordinary room opens a new slot, if you have fewer than five, or covers any face-up, active room.",
        topic="the dungeon"),
    row("place=none advanced=yes|unknown match=none", "depends", "build-advanced",
        "An Advanced room covers a face-up, active room with which it shares a treasure; {card} has "
        "{treasure}.", topic="the dungeon"),
    row("place=none match=waived", "depends", "build-advanced",
        "It must cover a face-up, active room. {quote}", each="waiver", topic="the dungeon"),
    row("place=none", "depends", None, "No dungeon was given.", topic="the dungeon",
        advice='Type yours from the entrance to the boss: --dungeon "room, room + miniboss, mage room"'),

    # What allows it.
    row("card=miniboss place=slot", "yes", "miniboss-any-room",
        "A miniboss may go on a room of any treasure or type."),
    row("card=miniboss place=slot beside=none", "yes", "miniboss-adjacent",
        "No miniboss is on that room or beside it."),
    row("card=miniboss phase=build built=no", "yes", "miniboss-build",
        "It is your build for the turn, in place of a room.", aside=True),
    row("card=miniboss", "yes", "miniboss-reveal-cost", "It costs 1 coin at the reveal."),
    row("card=miniboss", "yes", None, "{quote}", each="head_start"),
    row("card=room phase=setup", "yes", "setup-first-room", "Each player may build one room during setup."),
    row("card=room place=new", "yes", "build-ordinary",
        "With fewer than five rooms, an ordinary room may open a new slot."),
    row("card=room place=slot advanced=no", "yes", "build-ordinary",
        "An ordinary room may cover a room of any treasure or type."),
    row("advanced=yes|unknown match=yes", "yes", "build-advanced",
        "{card} shares {shared} treasure with slot {slot}."),
    row("advanced=yes|unknown match=yes", "yes", "build-advanced-current-treasure", "{quote}", each="granted"),
    row("advanced=yes|unknown match=waived place=slot", "yes", "build-advanced", "{quote}", each="waiver"),
    row("card=room hosting=yes", "yes", "miniboss-covered",
        "{name} passes to the new room and keeps its level, says the community guide.",
        each="hosting", dispute="room-over-miniboss"),
    row("extra=yes", "yes", "build-extra", "{quote}", each="extra"),
    row("extra=yes", "warning", "build-extra", "{name} grants this build only if its ability has just been set off.",
        each="conditional"),

    row("card=miniboss coins=none", "warning", "miniboss-reveal-cost",
        "You have no coin. You may place it, but unless you gain one before the reveal it is discarded "
        "and your build is spent.", dispute="miniboss-no-coin"),
    row("card=miniboss banned=yes", "warning", None,
        "This ruling is only for a miniboss played from your hand. {quote}", each="banned"),
    row("built=no placed=yes", "warning", "build-one",
        "The dungeon has a face-down card. If you placed it, you have already built this turn."),
)  # fmt: skip
