// The board page: from the form to a board, and from the verdict to the page.
(() => {
  const { element, answers: draw } = bmref;
  const { cards, rules } = bmref.board;
  const form = document.getElementById("board");
  const slots = [...form.querySelectorAll(".slot")];
  const PARTS = ["room", "mini", "state", "level", "turn"];
  const field = (name) => form.elements[name];

  // A dungeon has no gaps, so rooms close up when one is taken out.
  function closeGaps() {
    const filled = slots.map((_, n) => PARTS.map((part) => field(part + (n + 1)).selectedIndex)).filter(([room]) => room);
    slots.forEach((slot, n) => {
      const [room = 0, mini = 0, state = 0, level = 0, turn = 0] = filled[n] ?? [];
      [room, mini, state, mini && level, mini && turn].forEach((index, at) => (field(PARTS[at] + (n + 1)).selectedIndex = index));
      slot.hidden = n > filled.length;
      slot.classList.toggle("empty", !room);
      for (const label of slot.querySelectorAll("[data-needs]")) label.hidden = !{ room, mini }[label.dataset.needs];
    });
  }

  function readBoard() {
    const value = (name) => field(name).value;
    const stacks = [1, 2, 3, 4, 5].filter((n) => value(`room${n}`)).map((n) => ({
      room: cards[value(`room${n}`)],
      miniboss: cards[value(`mini${n}`)],
      state: value(`state${n}`) || "active",
      level: Number(value(`level${n}`)),
      turn: value(`turn${n}`),
    }));
    return {
      question: value("ask") || "build", card: cards[value("card")], stacks, boss: cards[value("boss")],
      leveled: field("leveled").checked, phase: value("phase") || "build", broke: value("coins") === "0",
      built: field("built").checked, promoted: field("promoted").checked, players: Number(value("players")),
    };
  }

  function command(board) {
    const stack = ({ room, state, miniboss, level, turn }) =>
      room.line + (state === "active" ? "" : ` (${state})`)
      + (miniboss ? ` + ${miniboss.line}${level > 1 ? `@${level}` : ""}${turn ? ` (${turn})` : ""}` : "");
    const boss = board.boss ? ` | ${board.boss.line}${board.leveled ? " (leveled)" : ""}` : "";
    return [
      board.question === "build" ? `bmref can build "${board.card.line}"` : "bmref can promote",
      `--dungeon "${(board.stacks.map(stack).join(", ") + boss).trim()}"`,
      board.phase !== "build" && `--phase ${board.phase}`,
      board.broke && "--coins 0",
      board.built && "--built",
      board.promoted && "--promoted",
      board.players && `--players ${board.players}`,
    ].filter(Boolean).join(" ");
  }

  const shown = (card) => card && card.label + (card.mine ? " (yours)" : "");
  const title = (at) => (at === "new" ? "A new slot" : `Slot ${at}`);

  function cell({ at, verdict }, { stacks }) {
    const stack = stacks[at - 1];
    return element("li", { class: `${verdict} ${stack?.state ?? "new"}` },
      stack?.miniboss && element("span", { class: "power" }, `${shown(stack.miniboss)} ${"I".repeat(stack.level)}`),
      element("span", { class: "host" }, element("small", {}, stack ? `${at}` : "new"), shown(stack?.room)),
      draw.mark(verdict));
  }

  function explain({ at, verdict, headline, reasons }) {
    return element("section", { class: "place", "data-at": at, "data-verdict": verdict },
      element("h2", {}, `${title(at)}: `, draw.mark(verdict, headline)),
      element("ul", { class: "reasons" }, ...reasons.map((reason) => draw.reason(reason, rules))));
  }

  bmref.keepInAddress(form, (unread) => {
    const [strip, page] = [document.getElementById("strip"), document.getElementById("answer")];
    closeGaps();
    if (unread.length) {
      // Never rule on a board other than the one that the link meant.
      draw.headline("unclear", "This link names something that this site lacks. Check the board, and change any field.");
      strip.replaceChildren();
      return page.replaceChildren();
    }
    const board = readBoard();
    const answer = bmref.judge(board);
    const warnings = new Map(answer.places.flatMap((place) => place.warnings).map((warning) => [warning.text, warning]));
    const order = ["yes", "unclear", "no"];
    document.getElementById("card-field").hidden = board.question !== "build";
    if (board.boss || board.built || board.promoted || board.broke || board.players || board.phase !== "build") form.querySelector("details").open = true;
    draw.headline(answer.verdict, answer.headline);
    strip.replaceChildren(...answer.places.map((place) => cell(place, board)),
      element("li", { class: "boss" }, element("span", { class: "host" }, element("small", {}, "boss"), shown(board.boss))));
    page.replaceChildren(...[
      !board.stacks.length && element("p", { class: "callout" }, "Your dungeon is empty. Pick its rooms above, starting at the entrance."),
      warnings.size && element("ul", { class: "reasons callout" }, ...[...warnings.values()].map((warning) => draw.reason(warning, rules))),
      ...[...answer.places].sort((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict)).map(explain),
      element("p", { class: "quiet" }, `Assumed: ${answer.large ? "5 or 6 players with Crash Landing" : "2 to 4 players"}; no Items; no Spell in effect.`),
      ...draw.command(command(board)),
    ].filter(Boolean));
  });
})();
