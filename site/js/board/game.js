// The game on this device: its state now, the states before it for Undo, and the seat that is shown.
// A link's table may be looked at instead. That is a visit, and nothing of it is saved.
(() => {
  const { engine, houseRulings: house } = bmref;
  const UNDO_STEPS = 40;
  const device = bmref.onDevice("bmrefTable", 1);
  const lastSeat = bmref.onDevice("bmrefSeat", 1);

  // `lures` has a place for each Hero in `town`, once the turn's Bait is over. Turn 0 is the setup.
  // `told` is the answer to the last move, `did` names the last change, and `lost` the cards that this site lacks.
  const stateOf = (table, more = {}) => ({ table, town: [], lures: null, turn: 1, heroesOut: false, told: null, did: "", lost: [], ...more });
  const emptyState = () => stateOf(engine.seated(engine.newTable(engine.newGame({})), engine.newSeat({})));
  const isEmpty = ({ table }) => !table.kept && table.seats.every((seat) => !seat.stacks.length && !seat.boss);

  const pack = engine.remembered((state) => ({ ...state, table: engine.store(state.table), town: state.town.map((card) => card.id || card.name) }));

  function unpack(packed) {
    const { table, lost } = engine.restore(packed.table);
    if (!table.seats.length) throw new engine.BadInput("The table has no seat.");
    const town = packed.town.map((key) => engine.cards.get(key) ?? engine.plainHero(key)).filter(Boolean);
    const lures = packed.lures?.length === town.length ? packed.lures : null;
    return stateOf(table, { ...packed, table, town, lures, lost: [...new Set([...(packed.lost ?? []), ...lost])] });
  }

  // A step of Undo has null for each seat that the change left alone, so that saving stays quick.
  const withSeats = (packed, change) => ({ ...packed, table: { ...packed.table, seats: packed.table.seats.map(change) } });
  const stepBack = (before, after) => withSeats(before, (seat, n) => (JSON.stringify(seat) === JSON.stringify(after.table.seats[n]) ? null : seat));
  const takenBack = (step, now) => withSeats(step, (seat, n) => seat ?? now.table.seats[n]);

  let state;
  let past; // the steps of Undo, the latest last
  let shown = 0;
  let visiting = false;

  function load() {
    [state, past, visiting] = [emptyState(), [], false];
    if (!device.value) return;
    try {
      [state, past] = [unpack(device.value.now), [...device.value.past]];
    } catch {
      device.setAside();
    }
  }

  function save(now) {
    if (!visiting) device.save({ now, past });
  }

  // A change that was worked out on a table which another tab has since changed is not made.
  function isStale() {
    if (visiting || !device.refresh()) return false;
    load();
    return true;
  }

  const game = {
    stateOf, isEmpty, pack, unpack, emptyState,
    get state() { return state; },
    get visiting() { return visiting; },
    get canUndo() { return past.length > 0; },
    get index() { return shown < state.table.seats.length ? shown : 0; },
    get seat() { return state.table.seats[game.index]; },
    warning: () => device.warning("your table"),

    start() {
      load();
      shown = lastSeat.value?.index ?? 0;
    },

    // After the owner's cards have changed, the table takes them as they now are.
    reread() {
      if (visiting) state = unpack(pack(state));
      else load();
    },

    show(index) {
      shown = index;
      if (!visiting) lastSeat.save({ index });
    },

    // The table to ask about: with the house rulings, and any settings that nobody gave worked out from its cards.
    table(named = [], turn = {}) {
      const { table } = state;
      const settings = { ...table.game, house: engine.newGame({ house: house.rulings() }).house };
      const cards = [...named, ...table.seats.flatMap(engine.cardsOf)];
      return { ...table, game: engine.completed(settings, cards), turn: { ...table.turn, ...turn } };
    },

    change(did, changes) {
      if (isStale()) return false;
      const before = pack(state);
      state = { ...state, ...changes, did };
      const now = pack(state);
      past = [...past, stepBack(before, now)].slice(-UNDO_STEPS);
      save(now);
      return true;
    },

    undo() {
      if (isStale() || !past.length) return false;
      const now = takenBack(past.pop(), pack(state));
      state = unpack(now);
      save(now);
      return true;
    },

    visit(other) {
      [state, past, visiting, shown] = [other, [], true, 0];
    },

    endVisit() {
      device.refresh();
      game.start();
    },

    watch(changed) {
      device.watch(() => {
        if (visiting) return;
        load();
        changed();
      });
    },
  };
  bmref.board.game = game;
})();
