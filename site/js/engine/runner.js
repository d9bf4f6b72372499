// One Hero on its way through a dungeon. It changes as it goes, unlike the table.

// Every known ordinary Hero has 8 Health or less, and every known Epic one 11 or more.
const MOST_ORDINARY_HEALTH = 8;
const LEAST_EPIC_HEALTH = 11;

/** One part of a room's damage, or of a Hero's Health. If it is not exact, it turns on `unknown`. */
const newShare = (label, span, power = null, unknown = "", remedy = "") => ({ label, span, power, unknown, remedy });

/** `shares` is the room's damage, and `hurt` that from Spells and abilities while the Hero was there. */
const newVisit = (slot, room, shares) => ({ slot, room, shares, hurt: NOTHING });

class Runner {
  dealt = NOTHING;
  visits = [];
  inside = false;
  ahead = 0; // the index of the stack that it comes to next
  skips = 0;
  killed = false; // outright, whatever its Health
  sent = null; // to the "entrance", to "town", or "away"
  ignoresFirst = false; // its own text wins over a room's that would switch it off
  fate = null;
  livedWith = null; // the Health left with which it was last found alive
  health = null; // as it was when the run ended

  /** With no card, it is a Hero with no ability, who survives whatever it takes. */
  constructor(identity, card, item = null, epic = null) {
    Object.assign(this, { identity, card, item, epic });
  }

  /** The room that it is in, or has just left. */
  get visit() {
    return (this.inside && this.visits.at(-1)) || null;
  }

  get gone() {
    return this.fate !== null || this.killed || this.sent !== null;
  }
}

/** Whether a Hero is Epic. Where that is not given, its Health may tell. */
function rank(card) {
  if (card.epic !== null || card.health === null) return card.epic;
  if (card.health <= MOST_ORDINARY_HEALTH) return false;
  return card.health >= LEAST_EPIC_HEALTH ? true : null;
}
