// Tells the stories of engine_stories.py to the page's engine. Values cross as JSON, in the form of its `plain`.
const E = bmref.engine;

const CALLS = {
  ...E,
  seated: (table, seat, index) => ({ table: E.seated(table, seat, index) }),
  canInclude: (table, card) => E.canInclude(card, table.game),
};

function cardFrom(text) {
  const [words, kind] = text.slice(1).split("|");
  if (!kind) return E.cards.get(words);
  return kind === "hero" ? E.plainHero(words) : (E.bossByXp(words) ?? E.standIn(words));
}

function plain(_, value) {
  if (value?.type_line) {
    return value.id ? `#${value.id}` : `#${value.epic ? "epic " : ""}${value.health ?? value.name}|${value.kind}`;
  }
  if (value?.does) return [value.sentence, value.level, value.given, value.does.map(({ provided }) => !provided)];
  if (value?.guessed) return { ...E.store(E.newTable(value)).game, guessed: undefined };
  return value;
}

const read = (json) => JSON.parse(json, (_, value) => (value?.[0] === "#" ? cardFrom(value) : value));
const write = (value) => JSON.stringify(value, plain);

function orError(work) {
  try {
    return work();
  } catch (error) {
    return { error: error instanceof E.BadInput ? error.message : error.stack };
  }
}

function tableOf({ settings, seats, turn, kept }) {
  const game = E.completed(E.newGame(settings), seats.flatMap(E.cardsOf));
  return seats.reduce((table, seat) => E.seated(table, seat), E.newTable(game, { turn, kept }));
}

/** Between two steps the table is stored and restored, as if the page had been closed. */
function answersTo(story) {
  let table = tableOf(story);
  return story.steps.map(([call, ...given], place) => {
    if (place > 0) table = E.restore(JSON.parse(JSON.stringify(E.store(table)))).table;
    const answer = orError(() => CALLS[call](table, ...given));
    table = answer.table ?? table;
    return answer;
  });
}

const tell = (json) => write(read(json).map(answersTo));

/** The verbs that no answer depends on: none of them changes when the verb is swapped for one that does nothing. */
function idleVerbs(json, verbs) {
  const stories = read(json).map((story) => [story, write(story)]);
  const cards = [...E.cards.values()];
  bmref.engineData.lasting.push("idle");
  return verbs.filter((verb) => {
    const effectsOf = (card) => card.abilities.flatMap(({ does }) => does).filter((effect) => effect.verb === verb);
    const holders = cards.filter((card) => effectsOf(card).length);
    const effects = holders.flatMap(effectsOf);

    function differs(story) {
      const before = write(answersTo(story));
      for (const effect of effects) effect.verb = "idle";
      const after = write(answersTo(story));
      for (const effect of effects) effect.verb = verb;
      return before !== after;
    }

    return !stories.some(([story, text]) => holders.some(({ id }) => text.includes(`"#${id}"`)) && differs(story));
  });
}
