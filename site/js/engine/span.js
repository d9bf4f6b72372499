// A number that may be unknown, carried as the least and the most that it could be.

function newSpan(low, high) {
  return { low, high };
}

const NOTHING = newSpan(0, 0);
const ANY = newSpan(0, Infinity);
const UNBOUNDED = newSpan(-Infinity, Infinity);

const plus = (one, other) => newSpan(one.low + other.low, one.high + other.high);
const minus = (one, other) => newSpan(one.low - other.high, one.high - other.low);

function times(one, other) {
  // Nothing times anything is nothing, even where "anything" has no limit.
  const by = (a, b) => (a && b ? a * b : 0);
  const products = [by(one.low, other.low), by(one.low, other.high), by(one.high, other.low), by(one.high, other.high)];
  return newSpan(Math.min(...products), Math.max(...products));
}

const exact = (span) => (span.low === span.high ? span.low : null);

/** Null if it could be inside those limits or outside them. */
function within(span, least, most = Infinity) {
  if (least <= span.low && span.high <= most) return true;
  return span.high < least || span.low > most ? false : null;
}

/** A count; null is any. */
const exactly = (number) => (number === null ? ANY : newSpan(number, number));

/** A condition as 1 or 0; null is either. */
const whether = (met) => (met === null ? newSpan(0, 1) : exactly(Number(met)));

function allHold(conditions) {
  if (conditions.includes(false)) return false;
  return conditions.includes(null) ? null : true;
}
