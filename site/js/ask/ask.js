// A question in a player's words. It gives the terminal's answers, and the page that rules on a question about cards.
(() => {
  const { rank, readForOracle } = bmref.asking;

  function address({ ask, cardId, line, at, facts }) {
    if (ask === "combine") {
      const { sets, players = "4", edition } = facts;
      const boxes = sets.split(",").map((code) => ["sets", code]);
      const parameters = [...boxes, ["players", players], ...(edition === "2023" ? [["edition", edition]] : [])];
      return `planner.html?${new URLSearchParams(parameters)}`;
    }
    // The board takes the coins as a mark on the boss.
    const { coins, ...others } = facts;
    const parameters = { line: coins && line ? `${line} | boss (coins: ${coins})` : line, ask, card: cardId, at, ...others };
    return `board.html?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`;
  }

  // `game` may give the `players`, `edition` and `sets` (a list of codes) that hold where the question does not say.
  bmref.ask = (question, limit = Infinity, game = {}) => {
    const settings = { sets: [], ...game };
    const { keys, sure } = rank(question, settings);
    const read = readForOracle(question, settings);
    return { answers: keys.slice(0, limit), sure, ruling: read && { reading: read.reading, address: address(read) } };
  };
})();
