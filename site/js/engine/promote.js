// Can this miniboss be promoted, and what happens when it is?

const PROMOTION_PRICE = 1;
const TOP_LEVEL = 3;

/** With no `at`, every slot is judged. */
function canPromote(table, seat, at = null) {
  const board = table.seats[seat];
  const atSlot = (slot) => judge(table, seat, "promote", (view) => promotionFindings(view, slot));
  const everySlot = board.described && at === null;
  const verdict = everySlot && board.stacks.length ? survey(slotsOf(board), atSlot) : atSlot(at);
  const answer = { ...onBoard(verdict, table, seat), at };
  if (everySlot && !board.stacks.length) answer.slots = [];
  return withNotes(answer, promotionAssumptions(table, seat));
}

function* promotionAssumptions(table, seat) {
  const board = table.seats[seat];
  if (table.turn.phase === null) yield say("assumed-your-build-phase");
  if (!(board.promoted || table.kept)) yield say("assumed-not-promoted");
  if (board.coins === null) yield say("assumed-coins");
  yield* tableNotes(table, seat);
}

function* promotionFindings(view, slot) {
  const facts = readPromotion(view, slot);
  const findings = runChecks(data.promote_checks, facts);
  yield* findings;
  // An ability that is not modelled might pay for the promotion, and so matters only if coins are all that is lacking.
  if (facts.values.coins === "none" && withStatus(findings, "no").length === 1) {
    yield* unmodelled(view, "promote").map(notModelled);
  }
  yield* unread(faceUp(view.seat));
  yield* inferences(view, "promote");
}

/** An activated ability that itself promotes counts although it has not been used, unless it is used up. */
function freePromotions(view) {
  const resolved = powersOf(view.inForce("free-promotion"));
  const unused = powersOf(effects(view.showing, "free-promotion")).filter((power) => !isAmong(power, resolved));
  return [...resolved.filter((power) => !power.spent), ...unused];
}

function readPromotion(view, slot) {
  const seat = view.seat;
  const stack = stackAt(seat, slot);
  const miniboss = stack?.miniboss;
  const card = miniboss?.card;
  const phase = view.table.turn.phase ?? "build";
  const free = freePromotions(view);
  return {
    values: {
      place: stack ? "slot" : seat.described ? "empty" : "none",
      level: miniboss ? String(miniboss.level) : "none",
      new: yesNo(Boolean(miniboss?.new || miniboss?.face_down)),
      reset: yesNo(Boolean(miniboss?.reset)),
      host: stateOf(stack),
      phase: OPEN_PHASES.includes(phase) ? phase : "closed",
      revealing: yesNo(phase === "reveal"),
      built: yesNo(seat.built),
      promoted: yesNo(seat.promoted),
      coins: seat.coins === 0 ? "none" : "some",
      free: yesNo(free.length),
    },
    words: {
      slot,
      phase: PHASE_NAMES[phase],
      next: (miniboss && LEVELS[miniboss.level + 1]) ?? "",
      cost: free[0]?.ability.cost || "none",
    },
    cards: {
      miniboss: card ? [{ id: card.id, name: card.id ? card.label : phrase("your-miniboss") }] : [],
      free: witnesses(free),
    },
  };
}

function promote(table, move, anyway = false) {
  const verdict = canPromote(table, move.seat, move.at);
  const miniboss = stackAt(table.seats[move.seat], move.at).miniboss;
  if (miniboss === null || miniboss.level === TOP_LEVEL || !(verdict.verdict === "yes" || anyway)) {
    return changed(verdict, table, move.seat, null, anyway);
  }
  const work = (play) => playPromotion(play, move, miniboss.level + 1);
  const explored = explore(table, "promote", work, () => null, anyway);
  return changed(withNotes(verdict, explored.findings), table, move.seat, explored, anyway);
}

/** A free promotion is taken if its ability has been used, or if nothing else allows this one. */
function playPromotion(play, move, level) {
  const view = play.view(move.seat);
  const [seat, [free]] = [view.seat, freePromotions(view)];
  if (free && (play.table.resolved.includes(free) || seat.coins === 0 || seat.promoted)) {
    play.table = withSpent(play.table, free);
  } else if (seat.coins !== null) {
    play.table = withSeat(play.table, move.seat, { coins: Math.max(0, seat.coins - PROMOTION_PRICE) });
  }
  play.table = withMiniboss(play.table, move.seat, stackAt(seat, move.at), { level });
  play.table = withSeat(play.table, move.seat, { promoted: true });
  announce(play, "miniboss-played", move.seat, move.seat);
  resolveTriggers(play);
  return true;
}
