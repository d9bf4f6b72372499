// Can this room or miniboss be built here, and what happens when it is?

/** With no `at`, every place is judged. */
function canBuild(table, seat, card, at = null) {
  const board = table.seats[seat];
  const atPlace = (place) => judge(table, seat, "build", (view) => buildFindings(view, card, place));
  const verdict = board.described && at === null ? survey(["new", ...slotsOf(board)], atPlace) : atPlace(at);
  return withNotes({ ...onBoard(verdict, table, seat), at }, buildAssumptions(table, seat, card));
}

function* buildAssumptions(table, seat, card) {
  const board = table.seats[seat];
  if (table.turn.phase === null) yield say("assumed-build-phase");
  if (!(board.built || table.kept)) yield say("assumed-not-built");
  if (card.kind === "miniboss" && board.coins === null) yield say("assumed-coin-at-reveal");
  yield* tableNotes(table, seat);
}

/** What every `can` question assumes, and the cards in the dungeon that this game should not hold. */
function* tableNotes(table, seat) {
  yield* assumptions(table.game);
  yield say("assumed-no-items");
  yield* strays(cardsOf(table.seats[seat]), table.game);
}

function* buildFindings(view, card, at) {
  yield* [...belongs(card, view.table.game)].filter((finding) => finding.status !== "yes");
  if (!["room", "miniboss"].includes(card.kind)) {
    yield say(`not-built-${card.kind}`, card);
    return;
  }
  const facts = readPlace(view, card, at);
  const findings = runChecks(data.build_checks, facts);
  yield* findings;
  // An ability that is not modelled might grant a build, but a boss's would do so only at the reveal.
  const objections = withStatus(findings, "no");
  if (objections.length && objections.every(({ rule }) => ["build-one", "build-face-down"].includes(rule))) {
    const atReveal = view.table.turn.phase === "reveal";
    yield* unmodelled(view, "build").filter((power) => atReveal || power.card.kind !== "boss").map(notModelled);
  }
  yield* unread([card, ...faceUp(view.seat)]);
  yield* inferences(view, "build");
  yield* buildDoubts(view, card, at, facts);
  for (const power of view.powers) {
    // A miniboss may be in the way whatever it does.
    const named = findings.filter((finding) => finding.card === power.card.id);
    const counts = ({ text }) => power.ability.affects.includes("build") || text.includes(quote(power));
    if (named.some(counts)) yield* reliesOn(power.card, "ability");
  }
}

function* buildDoubts(view, card, at, facts) {
  yield* reliesOn(card, "advanced");
  if (facts.values.advanced !== "no" && ["yes", "no", "unknown"].includes(facts.values.match)) {
    yield* reliesOn(card, "treasure");
    const host = stackAt(view.seat, at);
    if (host?.treasure === null) yield* reliesOn(topOf(host), "treasure");
  }
  if (view.inForce("bar").some(([, bar]) => bar.type)) yield* reliesOn(card, "room_type");
}

/** The verdict of `canBuild`; then the card is revealed. */
function build(table, move, anyway = false) {
  const verdict = canBuild(table, move.seat, move.card, move.at);
  if (!(verdict.verdict === "yes" || (anyway && canLieThere(table, move)))) {
    return changed(verdict, table, move.seat, null, anyway);
  }
  const explored = explore(table, "build", (play) => playBuild(play, move), () => null, anyway);
  return changed(withNotes(verdict, explored.findings), table, move.seat, explored, anyway);
}

/** Whatever the players agree, a line has five slots at most, and one miniboss to a stack. */
function canLieThere(table, move) {
  const seat = table.seats[move.seat];
  if (move.card.kind === "room") return move.at !== "new" || seat.stacks.length < MAX_ROOMS;
  return move.card.kind === "miniboss" && move.at !== "new" && stackAt(seat, move.at).miniboss === null;
}

function playBuild(play, move) {
  const index = move.seat;
  begin(play, [index]);
  const view = play.view(index);
  const stack = stackAt(view.seat, move.at);
  const [offer] = powersOf(Object.values(fittingOffers(view, move.card, stack)).flat());
  if (offer) play.table = withSpent(play.table, offer);
  const identity = play.table.identities + 1;
  const stacks = stack
    ? view.seat.stacks.map((other) => (other === stack ? placedOn(stack, move.card, identity) : other))
    : [newStack(0, [newRoom(move.card, identity)], { face_down: true }), ...view.seat.stacks];
  play.table = withSeat({ ...play.table, identities: identity }, index, { stacks, built: true });
  reveal(play, index);
  return true;
}

/** The build or promotion that this ability grants has been made. */
function withSpent(table, power) {
  return withResolved(table, { ...power, spent: true }, table.resolved.includes(power) ? power : null);
}

/** A room that is covered loses its marks, counters and coins. */
function placedOn(stack, card, identity) {
  if (card.kind === "miniboss") return { ...stack, miniboss: newMiniboss(card, { identity, face_down: true }) };
  return newStack(stack.slot, [newRoom(card, identity), ...stack.rooms], { miniboss: stack.miniboss, face_down: true });
}
