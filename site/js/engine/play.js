// Playing something out on a table, and trying each way where something has not been said.
//
// A Play is one attempt. When it meets a choice that nobody has made, such as a Spell's target, `explore` plays it
// again for each possibility. If they all end alike the answer is firm; if not, it says what to add.

const MAX_ATTEMPTS = 300;

/** An ability that a move set off, or an Item that it won. With `applied`, the table afterwards includes it. */
const newEvent = (card, text, player, applied = false) =>
  ({ text, card: card || null, player: player || null, applied });

/** Thrown at a choice that this attempt has no pick for. */
class Undecided {
  constructor(ways, doubt) {
    Object.assign(this, { ways, doubt });
  }
}

/** Thrown where something was not allowed, so that nothing more is worked out. */
class Refused {}

class Play {
  findings = [];
  then = []; // pairs of a power, or null, and its event
  setOff = []; // yet to resolve: pairs of a power, and whether it surely fired
  named = []; // uses that wait for their ability's trigger
  discarded = [];
  heroes = [];
  hero = null; // the one whose go it is
  runsAt = null; // the seat whose dungeon they run through
  unknowns = []; // pairs of a Hero and a value that its fate may turn on
  refused = false;
  lastView = null;
  lastState = [];

  /** `picks` are the choices that this attempt makes. With `anyway`, it carries out what is not allowed, too. */
  constructor(table, topic, picks, anyway) {
    Object.assign(this, { table, topic, picks, anyway });
  }

  /** The last view is kept while nothing that it rests on has changed, since a run asks for it at every step. */
  view(seat, asHero = null) {
    const hero = seat === this.runsAt ? (asHero ?? this.hero) : null;
    const waiting = hero ? this.waiting().filter((other) => other !== hero) : [];
    const state = [this.table, seat, waiting.length, hero, hero?.inside, hero?.ignoresFirst];
    if (state.some((part, place) => part !== this.lastState[place])) {
      [this.lastState, this.lastView] = [state, new View(this.table, seat, hero, waiting)];
    }
    return this.lastView;
  }

  waiting() {
    return this.heroes.filter((hero) => !(hero.inside || hero.gone));
  }

  /** `doubt` is what to say if the choice turns out to matter. */
  choose(options, doubt) {
    if (options.length === 1) return options[0];
    if (!this.picks.length) throw new Undecided(options.length, doubt);
    return options[this.picks.shift()];
  }

  /** The yes or no to a judge's call: the house ruling, or else each in turn, the recommended one first. */
  disputed(call) {
    const house = this.table.game.house;
    if (house[call.dispute]) {
      this.findings.push(settled(call, house));
      return house[call.dispute].ruling === "yes";
    }
    const recommended = call.lean === call.allowed_on;
    return this.choose([recommended, !recommended], call);
  }

  refuse(findings) {
    this.findings.push(...findings);
    if (this.anyway) return;
    this.refused = true;
    throw new Refused();
  }

  /** Something bears on the result that cannot be worked out. */
  get blind() {
    return this.refused || this.findings.some((finding) => finding.status === "unmodelled");
  }
}

class Explored {
  /** Each attempt is a play with its result, which is null if it was refused. `doubts` are the choices that matter. */
  constructor(attempts, doubts, complete = true) {
    Object.assign(this, { attempts, doubts, complete });
  }

  get plays() {
    return this.attempts.map(([play]) => play);
  }

  /** Where the attempts disagree, what stopped one of them is no reason to say no. */
  get findings() {
    const found = unique(this.plays.flatMap((play) => play.findings));
    const disagree = this.doubts.some((doubt) => doubt.status !== "judge");
    return [...this.doubts, ...(disagree ? withStatus(found, "warning", "assumed") : found)];
  }

  /** Every possible result; none if any of them cannot be worked out. */
  get results() {
    const known = this.complete && this.attempts.every(([play, result]) => result !== null && !play.blind);
    return known ? this.attempts.map(([, result]) => result) : [];
  }
}

/** Two results with the same `essence` count as the same answer. */
function explore(table, topic, work, essence, anyway = false) {
  let made = 0;

  function attempt(picks) {
    made += 1;
    const play = new Play(table, topic, [...picks], anyway);
    try {
      return new Explored([[play, work(play)]], []);
    } catch (stop) {
      if (stop instanceof Refused) return new Explored([[play, null]], []);
      if (!(stop instanceof Undecided)) throw stop;
      if (made > MAX_ATTEMPTS) return new Explored([[play, null]], [stop.doubt ?? say("too-much-unknown")], false);
      return joined(range(0, stop.ways - 1).map((way) => attempt([...picks, way])), stop.doubt);
    }
  }

  function endDifferently(branches) {
    const endOf = ([, result]) => (result === null ? null : essence(result));
    const [first, ...others] = branches.map((branch) => unique(branch.attempts.map(endOf)));
    return others.some((ends) => ends.length !== first.length || !ends.every((end) => contains(first, end)));
  }

  function joined(branches, doubt) {
    const doubts = doubt && endDifferently(branches) ? [doubt] : [];
    // The result of a judge's call is the recommended one.
    const kept = doubt?.status === "judge" ? branches.slice(0, 1) : branches;
    return new Explored(
      kept.flatMap((branch) => branch.attempts),
      unique([...doubts, ...kept.flatMap((branch) => branch.doubts)]),
      kept.every((branch) => branch.complete),
    );
  }

  return attempt([]);
}

/** The value, if every attempt gives the same one. */
const agreed = (values) => (values.length && values.every((value) => equal(value, values[0])) ? values[0] : null);
