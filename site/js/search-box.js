// The search box on every page: a combobox that the keyboard drives. It loads the index when it is first wanted,
// the cards before the rules, so that a name is found early on a slow connection.
(() => {
  const { element, root } = bmref;
  const input = document.getElementById("q");
  const list = document.getElementById("results");
  const panel = list.parentElement;
  const note = document.getElementById("results-note");
  const wholePage = document.body.classList.contains("page-search");
  const DROP_DOWN = 5;
  const loaded = new Set();
  let loading = null;
  let failed = false;
  let chosen = -1;
  let isList = false;

  const pageOf = (text) => `search.html?${new URLSearchParams({ q: text })}`;
  const isReady = () => loaded.has("js/ask");

  function loadScript(name) {
    return loaded.has(name) || new Promise((resolve, reject) => {
      const script = element("script", { src: `${root}${name}.js` });
      script.onload = () => resolve(loaded.add(name));
      script.onerror = reject;
      document.head.append(script);
    });
  }

  async function loadStages() {
    failed = false;
    try {
      for (const stage of [["data/search"], ["data/search-rules", "data/ask"], ["js/ask"]]) {
        await Promise.all(stage.map(loadScript));
        draw();
      }
    } catch {
      failed = true;
      loading = null;
      draw();
    }
  }

  // After a failure, the next call asks again for what is still missing.
  function load() {
    loading ??= loadStages();
    return loading;
  }

  function option({ kind, title, facts, text, url }, at) {
    return element("a", { id: `result-${at}`, role: "option", href: root + url, tabindex: -1 },
      element("b", {}, title), element("small", {}, kind), facts && element("i", {}, facts), text && element("span", {}, text));
  }

  function pointAt(text, { start, end }) {
    return element("code", {}, text.slice(0, start), element("mark", {}, text.slice(start, end)), text.slice(end));
  }

  function progress() {
    const what = loaded.has("data/search") ? "the rules" : "the cards";
    if (!failed) return [element("span", {}, `Loading ${what}…`)];
    const retry = element("button", { type: "button" }, "Try again");
    retry.addEventListener("click", () => input.focus());
    return [element("span", {}, `Could not load ${what}. `, retry)];
  }

  function draw() {
    const text = input.value.trim();
    const found = text && loaded.has("data/search") ? bmref.find(text, isReady()) : { results: [], notes: [] };
    let { results } = found;
    if (!wholePage && results.length > DROP_DOWN + 1) {
      results = [...results.slice(0, DROP_DOWN), { title: `Show all ${results.length} results`, url: pageOf(text) }];
    }
    // A miss means little while the rules are on their way.
    const notes = isReady() || failed || results.length ? found.notes : [];
    const spot = notes.length && found.spot?.end ? [pointAt(text, found.spot)] : [];
    note.replaceChildren(notes.join(" "), ...spot, ...(isReady() ? [] : progress()));
    note.classList.toggle("empty", !note.textContent);
    const wasChosen = list.children[chosen]?.href;
    list.replaceChildren(...results.map(option));
    list.hidden = !results.length;
    list.setAttribute("aria-busy", !isReady());
    isList = Boolean(found.isList);
    choose([...list.children].findIndex(({ href }) => href === wasChosen));
    open(Boolean(text) && (wholePage || document.activeElement === input || !panel.hidden));
  }

  function update() {
    const text = input.value.trim();
    chosen = -1;
    load();
    draw();
    if (wholePage) history.replaceState(null, "", text ? `?${new URLSearchParams({ q: text })}` : location.pathname);
  }

  function choose(at) {
    chosen = at;
    [...list.children].forEach((child, n) => child.setAttribute("aria-selected", n === at));
    if (at < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  function open(shown) {
    panel.hidden = !shown;
    input.setAttribute("aria-expanded", shown && !list.hidden);
  }

  // Enter opens the chosen result, or else the first. A list of cards has no best one, so it is shown whole.
  async function submit(event) {
    event.preventDefault();
    if (chosen < 0) await load();
    if (chosen >= 0 || !isList) list.children[Math.max(chosen, 0)]?.click();
    else if (wholePage) input.blur();
    else location.href = root + pageOf(input.value.trim());
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = list.children.length;
    if (step && count) {
      event.preventDefault();
      open(true);
      choose(chosen < 0 && step < 0 ? count - 1 : (chosen + step + count) % count);
    } else if (event.key === "Escape" && !panel.hidden) {
      event.preventDefault();
      open(false);
    } else if (event.key === "Tab" && !wholePage && !failed) {
      open(false);
    }
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("keydown", onKey);
  input.form.addEventListener("submit", submit);
  addEventListener("online", () => failed && update());
  addEventListener("click", (event) => {
    const path = event.composedPath();
    if (!wholePage && (!path.includes(input.form) || path.includes(list))) open(false);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });

  if (wholePage) input.value ||= (new URLSearchParams(location.search).get("q") ?? "").slice(0, input.maxLength);
  if (wholePage || document.activeElement === input) update();
})();
