// Puts the page together. It is drawn whole from the game and the question that is open.
//
// A question is {kind, ...}, and `board.questions[kind]` gives its view: a `title`, then a `verdict` or an `invitation`,
// and any of `command`, `parts` (under the verdict), `more` (among the sources), `marks`, `body` (in place of the
// dungeon), `after` (under it), and the dock's `tools` and `actions`.
(() => {
  const { element, engine, board, answers, houseRulings: house } = bmref;
  const { button, buttons, keepingFocus, sheet } = board.controls;
  const { game, patch, verdict: draw } = board;
  const byId = (id) => document.getElementById(id);
  const STALE = "Another tab had changed the table, so that was not recorded. This is the table now.";

  let question = null;
  let message = "";
  let waiting = false; // the question is waiting for a dungeon to be tapped out

  // With no question open, the page shows the last move.
  function restingView() {
    const { told, table, turn } = game.state;
    const thisTurn = table.kept && (turn ? `Turn ${turn}` : "Setup");
    if (told) {
      const parts = [draw.then(told.then, board.using.offer), board.bait.waiting()];
      if (!told.verdict) return { invitation: told.title, parts };
      const plain = told.headline === "Yes" || told.verdict === "no";
      return { title: plain ? thisTurn : told.title, verdict: plain ? { ...told, headline: told.title } : told, command: told.command, parts };
    }
    const command = game.seat.stacks.length && board.command.onDungeon(["resolve", "adventure"]);
    if (!turn) return { title: "Setup", invitation: "Give each seat its boss and first room. Then tap Next turn.", parts: [buttons(button("Name the players", board.seats.open))] };
    if (!game.isEmpty(game.state)) return { title: thisTurn, invitation: "Tap a card, or ask below.", command };
    const seatPlayers = buttons(element("a", { href: "planner.html" }, "Set up a game for 2 to 6"));
    return { invitation: "Tap out your dungeon, and ask anything.", parts: [element("p", {}, "Start with the room beside your boss. The table stays on this device."), seatPlayers] };
  }

  function viewOf(asked) {
    try {
      return asked ? board.questions[asked.kind](asked) : restingView();
    } catch (error) {
      if (!(error instanceof engine.BadInput)) throw error;
      return { invitation: "That cannot be asked.", parts: [element("p", {}, error.message)] };
    }
  }

  function notices() {
    const { lost } = game.state;
    const note = (text, ...more) => text && element("div", { class: "callout" }, element("p", {}, text), ...more);
    const missing = lost.length && `This site lacks ${engine.listing(lost)}. A stand-in with no ability keeps ${lost.length > 1 ? "each one’s" : "its"} place, so a verdict may miss what the card does.`;
    return [
      note(message), note(game.warning()), note(board.ownCards.warning()),
      note(missing, buttons(button("Dismiss", () => page.change("the note on missing cards", { lost: [] })))), board.links.banner(),
    ];
  }

  function dock(view) {
    const close = () => page.ask(null);
    if (view.tools || view.actions?.some(Boolean)) return [view.tools && buttons(view.tools), buttons(button("Close", close), view.actions)];
    const tool = (icon, label, tap, attributes) => button([answers.icon(icon), label], tap, { class: "tool", ...attributes });
    return [buttons(
      tool("room", "Build", () => board.building.start()), tool("spell", "Use", board.using.start), tool("thief", "Bait", board.bait.start),
      tool("hero", "Hero", board.run.start),
      question ? tool("no", "Close", close) : tool("undo", "Undo", undo, !game.canUndo && { "aria-disabled": true }),
      tool("torch", "Next turn", board.moves.nextTurn))];
  }

  function drawAnswer({ title, verdict, invitation, parts = [], more = [], card }) {
    patch(byId("asked"), title);
    if (verdict) answers.headline(verdict.verdict, verdict.headline, draw.look(verdict));
    else {
      patch(byId("headline"), invitation);
      delete byId("headline").dataset.verdict;
    }
    patch(byId("answer-parts"), verdict && draw.notes(verdict), parts, verdict && draw.why(verdict, ...(card ? board.cards.text(card) : []), ...more));
  }

  function drawCommand({ command }) {
    const unsaid = byId("in-force") && element("p", { class: "quiet" }, "A dungeon line does not hold what is in force this turn: add that with --spell or --use.");
    patch(byId("terminal"), command ? [element("h2", {}, "The same in a terminal"), element("pre", { id: "command" }, command), unsaid] : []);
  }

  // Most taps only ask, and leave the seats as they are.
  let seatsDrawn = [];
  function drawSeats() {
    const now = [game.state.table, game.index];
    if (now.some((value, n) => value !== seatsDrawn[n])) patch(byId("seats"), board.seats.tabs());
    seatsDrawn = now;
  }

  function redraw() {
    const view = viewOf(question);
    const shown = game.seat.described;
    waiting = !!view.waiting;
    keepingFocus(byId("board"), () => {
      patch(byId("notices"), notices());
      drawSeats();
      drawAnswer(view);
      patch(byId("dungeon"), view.body ?? (shown ? board.dungeon.draw(game.table(), game.index, view.marks || null) : []));
      byId("dungeon").classList.toggle("stone", shown && !view.body);
      patch(byId("under"), view.after ?? [], shown && !view.body && board.seats.counts());
      patch(byId("dock"), shown ? dock(view) : []);
      drawCommand(view);
    }, byId("headline"));
  }

  // The answer goes to the top of the screen, unless it and the dungeon are both in sight already.
  function scrollToAnswer() {
    const [top, bottom] = [byId("board").getBoundingClientRect().top, byId("dungeon").getBoundingClientRect().bottom];
    if (top < 0 || bottom > innerHeight - byId("dock").offsetHeight) byId("board").scrollIntoView();
  }

  // It waits for the end of the tap, so that the page is laid out once, with any sheet already closed.
  function showAnswer() {
    queueMicrotask(() => {
      scrollToAnswer();
      byId("headline").focus({ preventScroll: true });
    });
  }

  function undo() {
    if (!game.canUndo) return;
    const { did } = game.state;
    board.address.clear();
    message = game.undo() ? `Undone: ${did}.` : STALE;
    question = null;
    redraw();
  }

  const page = {
    ask(next) {
      [question, message] = [next, ""];
      byId("headline").focus({ preventScroll: true });
      redraw();
      showAnswer();
    },

    // With null, the question is closed and the page stays where it is.
    amend(changes) {
      question = changes && { ...question, ...changes };
      redraw();
      if (changes?.heroes || changes?.uses) scrollToAnswer();
      byId("dungeon").querySelector(".detail")?.scrollIntoView({ block: "nearest" });
    },

    // Draws the answer to a question without showing it.
    rehearse(asked) {
      const { verdict, marks } = viewOf(asked);
      if (verdict) draw.why(verdict, ...draw.notes(verdict));
      board.dungeon.draw(game.table(), game.index, marks || null);
    },

    say(text) {
      message = text;
      redraw();
      showAnswer();
    },

    // A move closes the question and shows its answer. A correction leaves the page where it is.
    change(did, changes, { close = false, keepSheet = false } = {}) {
      const isMove = !!changes.told;
      if (isMove) byId("headline").focus({ preventScroll: true });
      const made = game.change(did, changes);
      if (!game.visiting) board.address.clear();
      if (!made) sheet.close();
      message = made ? "" : STALE;
      // Slots may have moved under a question that names them.
      const namesSlots = changes.told === null && !["build", "bait"].includes(question?.kind);
      if (!waiting && (close || namesSlots || !made)) question = null;
      redraw();
      if (!keepSheet) sheet.redraw();
      if (isMove || !made) showAnswer();
    },

    // A card or a Hero that is being asked about goes along to the other dungeon.
    showSeat(index) {
      game.show(index);
      const { kind, card, use, heroes, fromTown, lures } = question ?? {};
      question = { build: { kind, card }, use: use && { kind, use: board.choices.fromItsSeat({ card: use.card, level: use.level, option: use.option }) }, run: { kind, heroes, uses: [], fromTown, lures }, bait: question }[kind] ?? null;
      message = "";
      redraw();
    },
  };
  board.page = page;

  function openAddress(resume = (asked) => asked) {
    const opened = board.links.open();
    [question, message] = [resume(opened.question), opened.problem ?? ""];
    redraw();
    if (question) showAnswer();
  }

  function clearTable() {
    page.change("the clearing of the table", game.emptyState(), { close: true });
    page.say("The table is cleared. Undo brings it back.");
  }

  byId("open-seats").addEventListener("click", board.seats.open);
  byId("share").addEventListener("click", board.links.share);
  byId("open-cards").addEventListener("click", () => board.cardForm.list());
  byId("clear").addEventListener("click", clearTable);
  addEventListener("hashchange", () => {
    if (!location.hash.startsWith("#table=")) return;
    game.endVisit();
    openAddress();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && question && byId("board").contains(event.target) && page.ask(null));
  house.watch(redraw);
  board.ownCards.watch(redraw);
  game.watch(() => {
    sheet.close();
    question = null;
    redraw();
  });
  for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, () => board.bookmark.save(question));
  game.start();
  openAddress(board.bookmark.resume);
})();
