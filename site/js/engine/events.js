// Something has happened: which abilities, at any seat, does it set off?

/** The indexes of the seats that are still in the game. */
const seatsInGame = (table) => [...table.seats.keys()].filter((index) => !table.seats[index].out);

/** The seats that are still in the game, highest XP first. Equal or unknown XP keeps the seating order. */
function xpOrder(table) {
  const xp = (index) => table.seats[index].boss?.card.xp ?? 0;
  return seatsInGame(table).sort((one, other) => xp(other) - xp(one));
}

/**
 * The abilities that an event in the dungeon at `seat` sets off, each with whether it surely does.
 * `by` is the seat that did it: null for a Hero, or for an opponent who is not named.
 */
function listeners(play, event, seat, by, room = 0, hero = null) {
  const mayListen = (index) => index === play.runsAt || eventsAwaited(play.table.seats[index]).has(event);
  const place = play.view(seat, hero);
  const found = [];
  for (const index of xpOrder(play.table).filter(mayListen)) {
    for (const [power, trigger] of waitingFor(index === seat ? place : play.view(index), event)) {
      const sure = allHold([isWhose(trigger, index, seat, by), isInRooms(trigger, power, place, room)]);
      if (sure !== false && !isSpent(play, power)) found.push([{ ...power, event: room }, sure === true]);
    }
  }
  // A Hero's abilities come before the room's.
  return [...found.filter(([power]) => isHeros(power)), ...found.filter(([power]) => !isHeros(power))];
}

/** The events that any card at a seat waits for. A run announces many, and this spares a view of each other seat. */
const eventsAwaited = remembered((seat) => {
  const triggers = cardsOf(seat).flatMap((card) => card.abilities).flatMap((ability) => ability.triggers);
  return new Set(triggers.map((trigger) => trigger.event));
});

function announce(play, event, seat, by, room = 0, hero = null) {
  play.setOff.push(...listeners(play, event, seat, by, room, hero));
}

function* waitingFor(view, event) {
  for (const power of view.showing) {
    for (const trigger of power.ability.triggers) {
      if (trigger.event !== event) continue;
      const aboutHero = event.startsWith("hero-") || isHeros(power);
      if (!(aboutHero && view.ignoredBy(power))) yield [power, trigger];
    }
  }
}

function isWhose(trigger, listener, seat, by) {
  if (trigger.by_you && by !== listener) return false;
  const isUse = ["cast", "item-used"].includes(trigger.event);
  let yours = listener === (isUse ? by : seat);
  // Some opponent of `seat` did it, who may be this listener.
  if (isUse && by === null) yours = listener === seat ? false : null;
  if (trigger.whose === "any") return true;
  if (trigger.whose === "unsure") return yours || null;
  return yours === null ? null : yours === (trigger.whose === "yours");
}

function isInRooms(trigger, power, place, room) {
  // A room's text stops as it is destroyed, so it does not see its own end.
  if (trigger.rooms === null) return !(trigger.event === "destroyed" && power.source === room);
  const stack = holding(place.seat, room);
  return stack ? reaches(place, trigger.rooms, power, stack) : false;
}

/** A once-a-turn ability is set off once. */
function isSpent(play, power) {
  if (power.ability.limit === null) return false;
  return isAmong(power, [...play.table.resolved, ...powersOf([...play.setOff, ...play.then]).filter(Boolean)]);
}
