// The search box: a combobox that the keyboard drives.
(() => {
  const { element, root, index, names, words } = bmref;
  const input = document.getElementById("q");
  const list = document.getElementById("results");
  const panel = list.parentElement;
  const note = document.getElementById("results-note");
  const wholePage = document.body.classList.contains("page-search");
  const answers = new Map(index.answers.map(([key, kind, title, text, url]) => [key, { kind, title, text, url }]));
  const cardResult = (card) => ({ kind: `${card.kind} · ${card.set}`, title: card.names[0], text: card.text, url: card.url });
  for (const card of index.cards) answers.set(`card:${card.id}`, cardResult(card));
  for (const [kind, title, text, url] of index.pages) answers.set(url, { kind, title, text, url });
  let chosen = -1;

  function pagesNamed(query) {
    const said = words.words(query);
    const named = ([, title, text]) => said.length && said.every((word) => words.words(`${title} ${text}`).includes(word));
    return index.pages.filter(named).map(([, , , url]) => url);
  }

  const keys = (cards) => cards.map((card) => `card:${card.id}`);
  const nothing = `Nothing found. ${index.gaps.join(" ")}`;

  // Both ways to find give the results' keys, and a note to go above them.
  function findByQuery({ cards, notes, refusal }) {
    if (refusal) return [[], refusal];
    return [keys(cards), cards.length ? [`${cards.length} found.`, ...notes].join(" ") : nothing];
  }

  function findByWords(query) {
    const named = names.byName(query);
    const direct = index.answers
      .filter(([key, kind]) => key === `rule:${query.toLowerCase()}` || kind === `Rule ${query}`)
      .map(([key]) => key);
    const term = words.own(index.termNames, words.nameKey(query));
    const pages = pagesNamed(query);
    const [many, cards] = [wholePage ? 40 : 5, keys(named.cards)];
    const found = [...new Set([
      ...direct,
      ...(named.exact ? cards.slice(0, 1) : []),
      ...(term ? [term] : []),
      ...(named.corrected && (term || pages.length) ? [] : cards.slice(0, many)),
      ...pages,
      ...bmref.ask(query, wholePage ? 6 : 4).answers,
      ...keys(names.byText(query)).slice(0, many),
    ])];
    if (!found.length) return [[], nothing];
    const corrected = named.corrected && found[0] === cards[0];
    return [found, corrected ? `No exact match. Showing ${named.cards[0].names[0]}.` : `${found.length} found.`];
  }

  function choose(n) {
    chosen = n;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === n));
    if (n < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[n].id);
    list.children[n].scrollIntoView({ block: "nearest" });
  }

  function open(shown) {
    panel.hidden = !shown;
    input.setAttribute("aria-expanded", shown && !list.hidden);
  }

  function show() {
    const query = input.value.trim();
    const matched = bmref.query(query);
    const [found, remark] = !query ? [[], ""] : matched ? findByQuery(matched) : findByWords(query);
    const results = found.map((key) => answers.get(key));
    list.replaceChildren(
      ...results.map(({ kind, title, text, url }, n) =>
        element("a", { id: `result-${n}`, role: "option", href: root + url, tabindex: -1 },
          element("b", {}, title), element("small", {}, kind), element("span", {}, text))),
    );
    list.hidden = !results.length;
    note.textContent = remark;
    choose(-1);
    open(Boolean(query));
    if (wholePage) history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
  }

  input.addEventListener("input", show);
  input.addEventListener("focus", show);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = list.children.length;
    if (step && count) {
      event.preventDefault();
      open(true);
      choose(chosen < 0 && step < 0 ? count - 1 : (chosen + step + count) % count);
    } else if (event.key === "Escape" && !panel.hidden) {
      event.preventDefault();
      open(false);
    } else if (event.key === "Tab" && !wholePage) {
      open(false);
    }
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.children[Math.max(chosen, 0)]?.click();
  });
  addEventListener("click", (event) => {
    if (!wholePage && (!input.form.contains(event.target) || list.contains(event.target))) open(false);
  });

  if (wholePage && !input.value) input.value = (new URLSearchParams(location.search).get("q") ?? "").slice(0, input.maxLength);
  show();
})();
