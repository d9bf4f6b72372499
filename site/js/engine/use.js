// Can this Spell be cast, or this ability be used? And a use made in the Build phase.

/** `casting` is whether the question is about casting a Spell, or else about activating an ability. */
function canUse(table, use, casting) {
  const triggered = !offered(new View(table, use.seat), use).some((power) => power.ability.declared);
  const timing = timed((moment) => judgeUseAt(table, use, casting, moment), table.turn, triggered ? WINDOWS : []);
  return finishedTiming(timing, table, use.seat, use.origin);
}

/** With no `at`, every slot is judged. */
function canUseLevelThree(table, seat, at = null) {
  const board = table.seats[seat];

  function atSlot(slot, moment) {
    const card = stackAt(board, slot)?.miniboss?.card;
    if (card) return judgeUseAt(table, newUse({ card, seat, level: 3, origin: slot }), false, moment);
    return decide([slot ? say("no-miniboss-there", null, { slot }) : say("no-miniboss")], {});
  }

  const timedAt = (slot) => timed((moment) => atSlot(slot, moment), table.turn);
  if (at || !board.stacks.length) return finishedTiming({ ...timedAt(at), slots: at ? null : [] }, table, seat, at);
  const { phases, moments } = timed((moment) => best(slotsOf(board).map((slot) => atSlot(slot, moment))), table.turn);
  const places = survey(slotsOf(board), (slot) => best([timedAt(slot)]));
  return finishedTiming({ ...places, phases, moments }, table, seat, null);
}

function finishedTiming(timing, table, seat, at) {
  return withNotes({ ...onBoard(timing, table, seat), at }, tableNotes(table, seat));
}

/** The abilities that a player declares, or else the triggered ones that a player may choose to pay for. */
function offered(view, use) {
  return ways(view, use, use.on.length > 0).filter(
    ({ ability }) => ability.declared || (ability.optional && ability.cost),
  );
}

function judgeUseAt(table, use, casting, moment) {
  if (casting !== (use.card.kind === "spell")) {
    return decide([say(casting ? "no-spell" : "is-spell", use.card, { type_line: use.card.type_line })], {});
  }
  return judge(table, use.seat, "timing", (view) => useFindings(view, use, moment));
}

function* useFindings(view, use, moment) {
  yield* unread([use.card, ...faceUp(view.seat)]);
  yield* inferences(view, "timing");
  const powers = offered(view, use);
  if (!powers.length) {
    yield nothingToUse(use);
    for (const power of ways(view, use)) {
      const copied = power.ability.permanent && !power.ability.does.length;
      yield copied ? notModelled(power) : sayOf("works-by-itself", power);
    }
    return;
  }
  const judged = powers.map(
    (power) => [...judgeUse(view, power, use, moment, false), ...useNotes(view, power, moment)],
  );
  const verdicts = judged.map((findings) => decide(findings, view.table.game.house));
  const lead = best(verdicts);
  for (const [place, { verdict, lean }] of verdicts.entries()) {
    if (verdict !== lead.verdict || lean !== lead.lean) continue;
    yield* judged[place];
    if (verdict !== "no") yield* unseenObstacles(view, powers[place]);
  }
}

function* useNotes(view, power, moment) {
  const { turn, game } = view.table;
  const tooLate = moment.step === "after-damage" && turn.step === "after-damage" && game.edition === "classic";
  const countsAnyway = game.house["boost-after-damage"]?.ruling === "yes";
  if (tooLate && has(power.ability, "add-damage", "double-damage") && !countsAnyway) yield say("boost-too-late");
}

function* unseenObstacles(view, power) {
  if (power.card.kind === "spell") {
    yield* unmodelled(view, "timing").filter((other) => other.card.kind !== "boss").map(notModelled);
  }
  // With no dungeon given, a Spell in effect may have been aimed at this very room.
  for (const spell of isRoomText(power) && !view.seat.described ? view.table.turn.spells : []) {
    if (spell.abilities.some((ability) => has(ability, "silence", "deactivate"))) yield say("spell-aim-missing", spell);
  }
}

/** In the Build phase. Its effect lasts until the turn ends. */
function useInBuildPhase(table, use, anyway = false) {
  function work(play) {
    useNow(play, use, windowAt("build"));
    return play.table;
  }

  const explored = explore(table, null, work, (after) => [after.seats, after.resolved], anyway);
  const verdict = decide([...explored.findings, say("use-made", use.card)], table.game.house);
  const open = withStatus(explored.doubts, "depends").length > 0;
  return changed(verdict, table, use.seat, open ? null : explored, anyway);
}
