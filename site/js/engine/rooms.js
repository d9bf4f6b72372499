// Which rooms an effect means. Null stands for "perhaps", where a room's type or treasure is unknown.

/** The stacks that are or may be meant, from the entrance to the boss, each with whether it surely is. */
function select(view, rooms, power) {
  const stacks = rooms.deactivated ? view.seat.stacks.filter((stack) => stack.deactivated) : view.active;
  const placed = stacks.filter((stack) => view.lies(stack, rooms.where, power));
  const found = placed.map((stack) => [stack, fits(view, stack, rooms)]).filter(([, sure]) => sure !== false);
  if (rooms.where === "first") return leading(found, rooms.many);
  if (rooms.where === "last") return leading(found.reverse(), rooms.many).reverse();
  if (rooms.where === "ends") return [...found.slice(0, 1), ...found.slice(1).slice(-1)];
  return found;
}

/** The first few. A room that follows a doubtful one may be among them or not. */
function leading(found, many) {
  const chosen = [];
  let certain = 0;
  for (const [place, [stack, sure]] of found.entries()) {
    if (certain < many) chosen.push([stack, place < many ? sure : null]);
    if (sure) certain += 1;
  }
  return chosen;
}

function reaches(view, rooms, power, stack) {
  if (!view.lies(stack, rooms.where, power)) return false;
  const found = select(view, rooms, power).find(([other]) => other.slot === stack.slot);
  return found ? found[1] : false;
}

/** Whether it is such a room, wherever it lies. */
function fits(view, stack, rooms) {
  const wantedType = rooms.type === "trap" && view.inForce("also-traps").length ? null : rooms.type;
  const conditions = [isSuch(topOf(stack), wantedType, rooms.advanced)];
  if (rooms.miniboss) conditions.push(stack.miniboss !== null);
  if (rooms.stacked) conditions.push(stack.rooms.length > 1);
  if (rooms.icons || rooms.treasure) {
    const { known, unknown } = roomIcons(view, stack);
    const shown = known.length >= rooms.icons && (rooms.treasure === null || known.includes(rooms.treasure));
    conditions.push(unknown.length && !shown ? null : shown);
  }
  return allHold(conditions);
}

/** Whether a Room card is of this type and rank, as printed. */
function isSuch(card, type, advanced) {
  const conditions = [];
  if (type !== null) conditions.push(card.room_type === null ? null : card.room_type === type);
  if (advanced !== null) conditions.push(card.advanced === null ? null : card.advanced === advanced);
  return allHold(conditions);
}

/** The values of a card on which it turns whether the card is such a room. */
function fieldsRead(rooms) {
  const tested = { room_type: rooms.type, advanced: rooms.advanced !== null, treasure: rooms.icons || rooms.treasure };
  return Object.keys(tested).filter((field) => tested[field]);
}

/** The cards that change a room's type or icons, and so which rooms other effects mean. */
function altering(view) {
  const alters = ({ ability }) => has(ability, "also-traps", "add-treasure", "set-treasure", "double-treasure");
  return view.powers.filter(alters).map((power) => power.card);
}

/** Such a room in words: Advanced Trap room. */
function describe({ advanced, type, miniboss }) {
  const grade = advanced === null ? "" : advanced ? "Advanced" : "ordinary";
  return [grade, capitalized(type ?? ""), "room", miniboss && "with a miniboss"].filter(Boolean).join(" ");
}
