// The verdict that follows from some findings.

const withStatus = (findings, ...statuses) => findings.filter((finding) => statuses.includes(finding.status));

/** Every objection counts. `yes` is the headline if there is none. */
function decide(findings, house, yes = "") {
  const found = [...findings].map((finding) => byHouse(finding, house));
  const having = (...statuses) => withStatus(found, ...statuses);
  const topics = (some) => unique(some.map((finding) => finding.topic));
  const [objections, doubts, blind] = [having("no", "never"), having("depends", "judge"), having("unmodelled")];
  let [verdict, lean, cause] = ["unclear", null, null];
  let headline, reasons;
  if (blind.length && !having("never").length) {
    [cause, reasons] = ["unmodelled", [...blind, ...orElse(objections, doubts)]];
    headline = phrase("headline-unmodelled", { cards: listing(topics(blind)) });
  } else if (objections.length) {
    [verdict, headline, reasons] = ["no", phrase("headline-no"), objections];
  } else if (having("depends").length) {
    [cause, lean, reasons] = ["depends", leanOf(doubts), doubts];
    headline = phrase("headline-depends", { topics: topics(having("depends")).join("; and on ") });
  } else if (doubts.length) {
    [cause, lean, reasons] = ["judge", leanOf(doubts), doubts];
    headline = phrase("headline-judge", { topic: doubts[0].topic || lean });
  } else {
    [verdict, headline, reasons] = ["yes", yes || phrase("headline-yes"), having("yes")];
  }
  const [warnings, assumed] = [having("warning"), having("assumed")];
  const texts = (some) => unique(some.map((finding) => finding.text));
  const disputes = (some) => unique(some.map((finding) => finding.dispute).filter(Boolean));
  return {
    verdict, headline, lean, cause,
    reasons: unique(reasons.map(asReason)),
    warnings: unique(warnings.map(asReason)),
    assumed: texts(assumed),
    disputes: disputes([...reasons, ...warnings]),
    house: disputes(reasons.filter((finding) => finding.by_house)),
    hinges_on: texts(assumed.filter((finding) => !finding.aside)),
  };
}

const asReason = ({ text, rule, card, aside, advice, on_sources }) => ({ text, rule, card, aside, advice, on_sources });

function leanOf(doubts) {
  if (doubts.some((finding) => finding.lean === "no")) return "no";
  return doubts.every((finding) => finding.lean === "yes") ? "yes" : null;
}

/** A judge's call that the players have settled is a firm yes or no. */
function byHouse(finding, house) {
  const agreement = finding.status === "judge" && house[finding.dispute];
  if (!agreement) return finding;
  const text = phrase("house-ruling", { question: agreement.question, answer: capitalized(agreement.ruling) });
  const status = agreement.ruling === finding.allowed_on ? "yes" : "no";
  return { ...finding, status, text, lean: null, by_house: true };
}

/** For a judge's call on what happens, rather than on what is allowed: either house ruling gives a result. */
function settled(finding, house) {
  const ruled = byHouse(finding, house);
  return ruled.by_house ? { ...ruled, status: "yes" } : finding;
}

/** The best of several ways to do one thing: yes, then unclear, then no. */
function best(verdicts) {
  const verdict = ["yes", "unclear", "no"].find((decision) => verdicts.some((one) => one.verdict === decision));
  const chosen = verdicts.filter((one) => one.verdict === verdict);
  const [lead] = ["yes", null, "no"].flatMap((lean) => chosen.filter((one) => one.lean === lean));
  const gathered = (field, from = verdicts) => unique(from.flatMap((one) => one[field]));
  return {
    verdict, headline: lead.headline, lean: lead.lean, cause: lead.cause,
    reasons: gathered("reasons", chosen),
    warnings: gathered("warnings"),
    assumed: gathered("assumed"),
    disputes: gathered("disputes"),
    house: gathered("house"),
    hinges_on: gathered("hinges_on"),
  };
}

/** As a verdict on a dungeon: for one place (`at`), or for every place (`slots`). */
const boardVerdict = (verdict) => ({ dungeon: null, at: null, slots: null, board: null, ...verdict });

/** The verdict for a whole dungeon, from that of each place. */
function survey(places, judgePlace) {
  const slots = places.map((at) => ({ ...judgePlace(at), at }));
  const overall = best(slots);
  let headline = overall.headline;
  const chosen = slots.filter((one) => one.verdict === overall.verdict && one.headline === headline);
  const where = placesInWords(chosen.map((one) => one.at));
  if (overall.verdict === "yes") {
    const alone = places.length > 1 && slots.filter((one) => one.verdict !== "no").length === 1;
    headline = phrase(alone ? "headline-only-at" : "headline-yes-at", { places: where });
  } else if (overall.verdict === "no") {
    headline = phrase("headline-nowhere");
  } else if (overall.cause === "judge") {
    headline += ` (${where})`;
  }
  return boardVerdict({ ...overall, headline, slots });
}

function placesInWords(places) {
  const parts = places.includes("new") ? [phrase("in-new-slot")] : [];
  const slots = places.filter((at) => at !== "new");
  if (slots.length) parts.push(phrase("on-slots", { slots: listing(slots, "or") }));
  return parts.join(", or ");
}
