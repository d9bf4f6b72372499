// Opens the table or question of a link, never over a game in progress, and shares this table as one.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, sheet } = board.controls;
  const { game, address, ownCards } = board;

  const sameTable = (one, other) => JSON.stringify(game.pack(one).table) === JSON.stringify(game.pack(other).table);

  // Gives the link's question, or the reason why the link cannot be read.
  function open() {
    try {
      const { state, question } = address.read();
      if (state && (game.isEmpty(state) || !game.isEmpty(game.state))) {
        if (!sameTable(state, game.state) || game.isEmpty(state)) game.visit(state);
      } else if (state) {
        game.change("the link’s table", state);
        ownCards.keepBorrowed();
        game.show(0);
      }
      return { question };
    } catch (error) {
      if (!(error instanceof engine.BadInput)) throw error;
      return { question: null, problem: `This link gets no ruling. ${error.message}` };
    }
  }

  function leave() {
    ownCards.borrow([]);
    game.endVisit();
    address.clear();
    board.page.ask(null);
  }

  function keep() {
    const visited = game.state;
    ownCards.keepBorrowed();
    game.endVisit();
    game.show(0);
    board.page.change("the link’s table", visited, { close: true });
  }

  function banner() {
    if (!game.visiting) return null;
    const mine = button(game.isEmpty(game.state) ? "Go to my table" : "Back to mine", leave);
    if (game.isEmpty(game.state)) return buttons(mine);
    return element("div", { class: "callout", id: "visit" }, element("p", {}, "A link’s table: it is not saved."), buttons(mine, button("Replace mine", keep)));
  }

  function share() {
    const url = address.link();
    const box = element("input", { type: "text", readonly: "", value: url, id: "link" });
    const said = element("p", { role: "status" });
    async function copy() {
      box.select();
      try {
        await navigator.clipboard.writeText(url);
        said.textContent = "Copied.";
      } catch {
        said.textContent = "This browser will not copy it. The link is selected: copy it yourself.";
      }
    }
    // Closing the phone's own share sheet is no error.
    const send = () => navigator.share({ title: "Our Boss Monster table", url }).catch(() => {});
    sheet.open("Share this table", () => [
      element("p", {}, "The link holds the table as it is now, with any of your own cards that are on it, but not your house rulings."),
      element("div", { class: "fields" }, element("label", {}, "Link", box)),
      buttons(button("Copy", copy), navigator.share && button("Send", send)), said,
    ]);
  }

  board.links = { open, banner, share };
})();
