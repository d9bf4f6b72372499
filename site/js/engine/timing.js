// A verdict for each moment of the turn.

const WINDOWS = data.windows;

const windowAt = (phase, step = null) => WINDOWS.find((window) => window.phase === phase && window.step === step);

/** A step, or a closed phase, is one window. Otherwise any open one will do. */
function askedWindows(turn) {
  const asked = WINDOWS.filter(
    ({ phase, step }) => [null, phase].includes(turn.phase) && [null, step].includes(turn.step),
  );
  return orElse(asked.filter((window) => window.open), asked);
}

/** `also` are closed windows that will do too, where no step is asked about. */
function timed(judgeWindow, turn, also = []) {
  const verdicts = new Map(WINDOWS.map((window) => [window, judgeWindow(window)]));
  const closed = also.filter((window) => turn.step === null && [null, window.phase].includes(turn.phase));
  const asked = [...askedWindows(turn), ...closed].map((window) => verdicts.get(window));
  const overall = withoutWrongMoments(best(asked), asked);
  const moments = [...verdicts].map(([{ phase, step, name, rule }, { verdict, lean }]) => ({
    phase, step, name, rule, verdict, lean,
  }));
  const phases = OPEN_PHASES.filter((phase) => moments.some((one) => one.phase === phase && one.verdict === "yes"));
  let headline = overall.headline;
  if (overall.verdict === "yes" && phases.length && !turn.phase) {
    headline = phrase("headline-yes-in", { phases: inPhases(phases) });
  }
  return boardVerdict({ ...overall, headline, phases, moments });
}

/** A no leads with what stands in the way at the best moment. That another moment is wrong too is an aside. */
function withoutWrongMoments(overall, asked) {
  if (overall.verdict !== "no") return overall;
  const [fewest] = asked.map((verdict) => verdict.reasons).sort((one, other) => one.length - other.length);
  const others = overall.reasons.filter((reason) => !contains(fewest, reason));
  return { ...overall, reasons: [...fewest, ...others.map((reason) => ({ ...reason, aside: true }))] };
}
