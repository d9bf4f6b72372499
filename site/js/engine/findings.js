// A finding is one thing that the oracle has to say: a message from bmref/checks, with its words filled in.

/** The message with this key, about this card. */
function say(key, card = null, words = {}) {
  return fill(data.messages[key], card?.id, card ? { name: card.label, ...words } : words);
}

/** The same for one ability: {name} has its level, and {quote} its text. */
const sayOf = (key, power, words) => say(key, power.card, { name: powerName(power), quote: quote(power), ...words });

const phrase = (key, words) => filled(data.messages[key].text, words);

const filled = (text, words) => (text.includes("{") ? text.replace(/\{(\w+)\}/g, (_, word) => words[word]) : text);

function fill(message, card, words) {
  const { status, rule, dispute, lean, topic, aside, allowed_on, advice, on_sources, text } = wholeMessage(message);
  // A stand-in's name is in lower case, and may start the sentence.
  const isSentence = status !== "assumed" && status !== "phrase";
  return {
    text: isSentence ? capitalized(filled(text, words)) : filled(text, words),
    topic: filled(topic, words),
    advice: filled(advice, words),
    card: card || null,
    status, rule, dispute, lean, aside, allowed_on, on_sources, by_house: false,
  };
}

const wholeMessage = remembered((message) => withDefaults(data.defaults.message, message));

/** `facts` has `values` for the checks to test, `words` for their texts, and the `cards` behind a value. */
function runChecks(checks, facts) {
  const isTrue = (condition) => {
    const [fact, values] = condition.split("=");
    return values.split("|").includes(facts.values[fact]);
  };
  const findingsOf = ({ message, each }) =>
    (each ? facts.cards[each] : [{}]).map((card) => fill(message, card.id, { ...facts.words, ...card }));
  return checks.filter((check) => (check.when.match(/\S+/g) ?? []).every(isTrue)).flatMap(findingsOf);
}

const witnesses = (powers) =>
  powers.map((power) => ({ id: power.card.id, name: power.card.label, quote: quote(power) }));

function yesNo(value) {
  if (value === null) return "unknown";
  return value ? "yes" : "no";
}

/** An ability as a reason for the answer, with any doubt about it. */
const because = (power) => [sayOf("because", power), ...reliesOn(power.card, "ability")];

const notModelled = (power) => sayOf(power.ability.blank ? "ability-unknown" : "not-modelled", power);

/** Warns where the answer uses a value that is unconfirmed, or that the user entered. */
function* reliesOn(card, ...fields) {
  const doubted = fields.filter((field) => card.unconfirmed.includes(field)).map(fieldName);
  if (doubted.length) yield say("unconfirmed", card, { fields: listing(doubted), doubt: card.doubt });
  const entered = fields.filter((field) => card.mine.includes(field)).map(fieldName);
  if (entered.length) {
    // A dungeon may be all the user's own cards, so a short answer has one note for them all.
    const own = card.mine.includes("id");
    yield { ...say("as-entered", card, { fields: listing(entered) }), aside: own };
    if (own) yield say("own-cards");
  }
  if (fields.includes("ability")) yield* taught([card]);
}

/** Says which of these cards' effects are the user's own. */
const taught = (cards) => cards.filter((card) => card.taught).map((card) => say("as-taught", card));

/** Warns of each card in play whose ability no source gives. */
function* unread(cards) {
  for (const card of cards) {
    if (card.taught) yield* card.untaught.map((level) => say("untaught-level", card, { level: LEVELS[level] }));
    else if (hasPrinted(card)) yield say("unread-text", card);
    else if (hasUnsourcedAbility(card)) yield say(card.mine.includes("id") ? "untaught-card" : "unread-ability", card);
  }
}
