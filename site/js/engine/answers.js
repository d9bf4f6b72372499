// From the attempts at a question to its answer.

/** The verdict on a question that changes nothing, once the Spells in effect have been placed. */
function judge(table, seat, topic, find) {
  const house = table.game.house;

  function work(play) {
    begin(play, [seat]);
    play.findings = [...play.findings.filter((finding) => finding.status !== "yes"), ...find(play.view(seat))];
    return decide(play.findings, house);
  }

  const explored = explore(table, topic, work, ({ verdict }) => verdict);
  if (explored.doubts.length) return decide(explored.findings, house);
  const [[first, decided], ...others] = explored.attempts;
  const whole = decided ?? decide(first.findings, house);
  if (!others.length) return whole;
  // Give the reasons that hold wherever a Spell was aimed, if those are enough.
  const shared = decide(first.findings.filter((one) => others.every(([play]) => contains(play.findings, one))), house);
  return shared.reasons.length && shared.verdict === whole.verdict ? shared : whole;
}

/** With the dungeon as it was given. */
function onBoard(verdict, table, seat) {
  const board = table.seats[seat];
  if (!board.described) return boardVerdict(verdict);
  const given = board.boss?.inferred ? { ...board, boss: { ...board.boss, leveled: false } } : board;
  return boardVerdict({ ...verdict, dungeon: writeLine(given), board });
}

/** Null unless every attempt leaves the cards lying alike. A target that they differ on stays open. */
function tableAfter(explored) {
  if (!explored.results.length) return null;
  const tables = explored.plays.map((play) => renumbered(play.table));
  if (agreed(tables.map((table) => [table.seats, table.resolved.length])) === null) return null;
  const targetsAt = (place) => agreed(tables.map((table) => table.resolved[place].targets));
  const resolved = tables[0].resolved.map((power, place) => ({ ...power, targets: targetsAt(place) }));
  return { ...tables[0], resolved };
}

/** The events that every attempt has. */
function agreedEvents(explored) {
  const [first, ...others] = explored.plays.map((play) => play.then.map(([, event]) => event));
  return first.filter((event) => others.every((other) => contains(other, event)));
}

/** The verdict on a move, with what it does. One that is not allowed changes nothing, unless it is made `anyway`. */
function changed(verdict, table, seat, explored, anyway) {
  const change = { ...onBoard(verdict, table, seat), after: null, then: [], table: null };
  const after = explored && (verdict.verdict === "yes" || anyway) && tableAfter(explored);
  if (!after) return change;
  return { ...change, after: writeLine(after.seats[seat]), then: agreedEvents(explored), table: after };
}

/** With the warnings and assumptions among these findings. */
function withNotes(verdict, findings) {
  const notes = decide(withStatus([...findings], "warning", "assumed"), {});
  const both = (field) => unique([...verdict[field], ...notes[field]]);
  return {
    ...verdict,
    warnings: both("warnings"),
    assumed: both("assumed"),
    hinges_on: both("hinges_on"),
    disputes: both("disputes"),
  };
}
