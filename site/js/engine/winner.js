// At the end of a turn, is the game over, and who has won?

const SOULS_TO_WIN = 10;
const WOUNDS_TO_LOSE = 5;

const net = (score) => score.souls - score.wounds;
const hasWon = (score) => score.souls >= SOULS_TO_WIN && score.may_win;
const hasLost = (score) => score.wounds >= WOUNDS_TO_LOSE && score.may_lose;

function winner(table, uses = [], heroesOut = false) {
  const essence = (ending) => [ending.over, ending.winner, ending.eliminated];
  const explored = explore(table, "score", (play) => playEnding(play, uses, heroesOut), essence);
  const endings = explored.results;
  const inEvery = (field) => agreed(endings.map((ending) => ending[field]));
  const findings = [...explored.findings, ...assumptions(table.game), say("assumed-turn-over")];
  findings.push(...unread(table.seats.filter((seat) => seat.boss).map((seat) => seat.boss.card)));
  if (!heroesOut) findings.push(say("assumed-heroes-left"));
  if (table.game.players > table.seats.length) findings.push(say("assumed-others-cannot-win"));
  const [position, scores] = [inEvery("winner"), endings[0]?.scores ?? []];
  const player = scores.find((score) => score.position === position)?.player;
  const headline = position ? phrase("headline-wins", { player }) : phrase("headline-goes-on");
  const verdict = decide(findings, table.game.house, headline);
  return { ...verdict, over: inEvery("over"), winner: position, eliminated: inEvery("eliminated") ?? [], scores };
}

/** One attempt at the check. */
function playEnding(play, uses, heroesOut) {
  const earlier = play.table.resolved.length;
  for (const plan of planUses(play, uses)) makeNow(play, plan, windowAt("adventure", "before-entry"));
  for (const [place, power] of play.table.resolved.entries()) {
    if (doesOutside(power.ability, "score") && !(power.implied || power.ability.permanent)) {
      play.findings.push(sayOf(place < earlier ? "score-not-kept" : "score-unknown", power));
    }
  }
  const seats = seatsInGame(play.table);
  begin(play, seats);
  const scores = seats.map((index) => scoreOf(play, index));
  const game = play.table.game;
  let out = [];
  let rivals, tieRule;
  if (isFiveSix(game)) {
    [rivals, tieRule] = [fiveSixRivals(play, scores, heroesOut), "five-six-tie"];
  } else if (game.edition === "2023") {
    [rivals, tieRule] = [anniversaryRivals(play, scores, heroesOut), "game-tie-2023"];
  } else {
    out = scores.filter(hasLost);
    [rivals, tieRule] = [classicRivals(play, scores, out, heroesOut), "game-tie-lowest-xp"];
  }
  rivals = rivals.filter((score) => score.may_win);
  let first = rivals.length ? bestScore(play, rivals, tieRule) : null;
  const contested = first && !out.includes(first) && hasWon(first) && out.some((loser) => beats(loser, first));
  if (contested && play.disputed(say("loser-has-better-score", null, { player: first.player }))) {
    first = bestScore(play, [...rivals, ...out], tieRule);
  }
  const eliminated = out.filter((score) => score !== first).map((score) => score.position);
  return { over: rivals.length > 0, winner: first?.position ?? null, eliminated, scores };
}

function scoreOf(play, index) {
  const view = play.view(index);
  const [seat, position] = [view.seat, index + 1];
  let [souls, wounds] = [seat.souls ?? 0, seat.wounds ?? 0];
  for (const [power, effect] of view.inForce("add-score")) {
    const given = power.ability.given;
    souls += effect.souls;
    wounds += effect.wounds;
    play.findings.push(...because(power));
    if (given) play.findings.push(sayOf("condition-taken-as-met", power, { given }));
  }
  // One more Soul is the most that any boss's text adds, so a copied one matters only if that Soul would.
  for (const power of unmodelled(view, "score")) souls += play.choose([0, 1], notModelled(power));
  const delayed = view.inForce("delay-end").map(([, effect]) => effect.ending);
  play.findings.push(...powersOf(view.inForce("delay-end")).flatMap(because));
  const boss = seat.boss?.card.label ?? "";
  return {
    position, boss, souls, wounds,
    xp: seat.boss?.card.xp ?? null,
    player: seat.name || phrase("player-and-boss", { position, boss }),
    may_win: !delayed.includes("win"),
    may_lose: !delayed.includes("loss"),
  };
}

const sayOfPlayers = (key, scores) => say(key, null, { players: listing(scores.map((score) => score.player)) });

/** The players among whom the game is decided; none if it goes on. */
function classicRivals(play, scores, out, heroesOut) {
  const left = scores.filter((score) => !out.includes(score));
  const rich = left.filter(hasWon);
  if (out.length) play.findings.push(sayOfPlayers("five-wounds-lose", out));
  if (rich.length) play.findings.push(sayOfPlayers("ten-souls-win", rich));
  if (rich.length > 1 || !left.length) play.findings.push(say("together"));
  if (rich.length || !left.length) return orElse(rich, out);
  if (left.length === 1) {
    play.findings.push(sayOfPlayers("last-standing", left));
    return left;
  }
  play.findings.push(say("nobody-has-won"));
  return heroesOut && play.disputed(say("heroes-run-out")) ? left : [];
}

function anniversaryRivals(play, scores, heroesOut) {
  const ending = scores.filter((score) => hasWon(score) || hasLost(score));
  if (ending.length) {
    play.findings.push(sayOfPlayers("ends-for-all", ending), say("best-score-2023"));
    return scores;
  }
  play.findings.push(say("nobody-ends-it"));
  return heroesOut && play.disputed(say("heroes-run-out")) ? scores : [];
}

function fiveSixRivals(play, scores, heroesOut) {
  const ten = scores.some(hasWon);
  if (scores.some(hasLost)) play.findings.push(say("nobody-is-out"));
  if (ten && !heroesOut && !seatsSix(play.table.game) && !play.disputed(say("unlimited-lives-ten"))) return [];
  if (!(ten || heroesOut)) {
    play.findings.push(say("nobody-has-ten"));
    return [];
  }
  play.findings.push(say(ten ? "somebody-has-ten" : "hero-decks-empty"), say("best-score-five-six"));
  return scores;
}

function beats(one, other) {
  return net(one) > net(other) || (net(one) === net(other) && (one.xp ?? 0) <= (other.xp || one.xp || 0));
}

/** The best Souls minus Wounds. XP breaks a tie: the highest in the 2023 edition, and otherwise the lowest. */
function bestScore(play, rivals, rule) {
  const most = Math.max(...rivals.map(net));
  let tied = rivals.filter((score) => net(score) === most).sort((one, other) => one.position - other.position);
  if (tied.length === 1) return tied[0];
  const highest = rule === "game-tie-2023";
  const bossOf = (score) => play.table.seats[score.position - 1].boss;
  for (const boss of tied.map(bossOf)) if (boss) play.findings.push(...reliesOn(boss.card, "xp"));
  const xps = tied.map((score) => score.xp);
  if (!xps.includes(null)) tied = tied.filter((score) => score.xp === (highest ? Math.max(...xps) : Math.min(...xps)));
  const [order, notes] = byXp(tied.map(bossOf), rule, play.table.game.house);
  play.findings.push(...notes);
  if (order === null) return null;
  const first = tied[highest ? order[0] : order.at(-1)];
  const finding = say(highest ? "tie-to-highest-xp" : "tie-to-lowest-xp", null, { score: net(first), xp: first.xp });
  play.findings.push({ ...finding, rule });
  return first;
}
