// A dungeon's damage and treasure as they stand, for drawing it.

/** Damage is to an ordinary, unhurt Hero. A value that turns on an unknown is null. */
function standing(table, seat) {
  function work(play) {
    begin(play, [seat]);
    const view = new View(play.table, seat, new Runner(table.identities + 1, null, null, false));
    const rooms = view.seat.stacks.map((stack) => {
      const icons = roomIcons(view, stack);
      return { damage: exact(total(roomDamage(view, stack))), icons: icons.unknown.length ? null : icons.known };
    });
    return { rooms, treasure: totals(dungeonIcons(view)) };
  }

  const attempts = explore(table, "damage", work, () => null).results;
  const readable = !unmodelled(new View(table, seat), "damage").length;
  const rooms = slotsOf(table.seats[seat]).map((slot, place) => {
    const inEvery = (field) => agreed(attempts.map((attempt) => attempt.rooms[place][field]));
    const icons = inEvery("icons");
    return { slot, damage: readable ? inEvery("damage") : null, treasure: icons && inTreasureOrder(icons) };
  });
  const damages = rooms.map((room) => room.damage);
  const treasure = byTreasure((name) => agreed(attempts.map((attempt) => attempt.treasure[name])));
  return { rooms, damage: damages.includes(null) ? null : sum(damages), treasure };
}
