// The search box on every page: a combobox that the keyboard drives. The core says what to draw.
// Names and queries load when the box is first used, and the engine only when a question needs it.
(() => {
  const { element, root } = bmref;
  const input = document.getElementById("q");
  const note = document.getElementById("results-note");
  const top = document.getElementById("results-top");
  const list = document.getElementById("results");
  const panel = list.parentElement;
  const wholePage = document.body.classList.contains("page-search");
  const DROP_DOWN = 5;
  const SLOW_MS = 50;
  const NOTHING = { notes: [], top: [], results: [] };
  const CARDS = ["data/cards", "data/names", "data/index", "data/rulebook", "data/phrases", "js/stored", "js/draw"];
  const SCRIPTS = { search: [...CARDS, "core/search"], question: [...CARDS, "data/ask", "core/question"] };

  let ready = null; // the part of the core that has loaded: "search", or "question", which does all that it does
  let opened = null; // that part's handle on the cards, and what the device had stored when it was made
  let loading = null;
  let failed = false;
  let found = NOTHING;
  let chosen = -1;
  let wasSlow = false;
  let delayed = null;

  const typed = () => input.value.trim();
  const pageOf = (text) => `search.html?${new URLSearchParams({ q: text })}`;

  function find(text) {
    const core = bmref.core[ready];
    const texts = bmref.stored.texts();
    const stamp = JSON.stringify([ready, texts]);
    if (opened?.stamp !== stamp) opened = { stamp, handle: core.start(bmref.data, texts) };
    return core.find(opened.handle, text);
  }

  // A fault in the core must not leave the last text's answer standing under this one.
  function findOrExcuse(text) {
    try {
      return find(text);
    } catch (error) {
      console.error(error);
      return { ...NOTHING, notes: ["This site has a fault, and cannot answer that. Try other words."] };
    }
  }

  async function load(part) {
    failed = false;
    try {
      await bmref.load(...SCRIPTS[part]);
      await bmref.stored.ready;
      ready = part;
    } catch {
      failed = true;
    }
    loading = null;
    refresh();
  }

  function refresh() {
    found = ready && typed() ? findOrExcuse(typed()) : NOTHING;
    const wanted = ready ? found.wantsEngine && "question" : "search";
    if (wanted && !failed) loading ??= load(wanted);
    draw(Boolean(wanted));
  }

  function option({ kind, title, facts, text, href }, at) {
    const attributes = { id: `result-${at}`, role: "option", href: root + href, tabindex: wholePage ? 0 : -1 };
    return element("a", attributes,
      element("b", {}, title),
      element("small", {}, kind),
      facts && element("i", {}, facts),
      text && element("span", {}, text));
  }

  function pointAt([before, fault, after]) {
    return element("code", {}, before, element("mark", {}, fault), after);
  }

  // Loading the page again also mends the case where the site has been rebuilt, and this page's scripts are gone.
  function progress() {
    const what = ready ? "the rules" : "the cards";
    if (!failed) return element("span", {}, `Loading ${what}…`);
    const retry = element("a", { href: root + pageOf(typed()) }, "Try again");
    return element("span", {}, `Could not load ${what}. `, retry);
  }

  function draw(isWaiting) {
    let { results } = found;
    if (!wholePage && results.length > DROP_DOWN + 1) {
      const all = { title: `Show all ${results.length} results`, href: pageOf(typed()) };
      results = [...results.slice(0, DROP_DOWN), all];
    }
    note.replaceChildren(found.notes.join(" "), found.spot ? pointAt(found.spot) : "", isWaiting ? progress() : "");
    note.classList.toggle("empty", !note.textContent);
    drawTop();
    const wasChosen = list.children[chosen]?.href;
    list.replaceChildren(...results.map(option));
    list.hidden = !results.length;
    list.setAttribute("aria-busy", isWaiting);
    choose([...list.children].findIndex(({ href }) => href === wasChosen));
    open(Boolean(typed()) && (wholePage || document.activeElement === input || !panel.hidden));
  }

  // The core gives addresses from the site's root.
  function fromRoot(part) {
    return { ...part, href: part.href && root + part.href, parts: part.parts?.map(fromRoot) };
  }

  function drawTop() {
    if (ready) bmref.draw.parts(top, found.top.map(fromRoot));
  }

  // On a slow phone, letters that are already waiting go in before the next answer is worked out.
  function onInput() {
    if (!wasSlow) return update();
    list.setAttribute("aria-busy", true);
    delayed ??= setTimeout(update);
  }

  function update() {
    clearTimeout(delayed);
    delayed = null;
    chosen = -1;
    failed = false;
    const start = performance.now();
    refresh();
    wasSlow = performance.now() - start > SLOW_MS;
    if (wholePage) history.replaceState(null, "", typed() ? pageOf(typed()) : "search.html");
  }

  function choose(at) {
    chosen = at;
    [...list.children].forEach((child, place) => child.setAttribute("aria-selected", place === at));
    if (at < 0) return input.removeAttribute("aria-activedescendant");
    input.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  }

  function open(shown) {
    panel.hidden = !shown;
    input.setAttribute("aria-expanded", shown && !list.hidden);
  }

  // Enter opens the chosen result, or the best one. Otherwise it shows them all, and a phone puts its keyboard away.
  async function submit(event) {
    event.preventDefault();
    if (delayed) update();
    while (chosen < 0 && loading) await loading;
    if (chosen >= 0 || found.opensFirst) list.children[Math.max(chosen, 0)].click();
    else if (wholePage) panel.focus({ preventScroll: true });
    else location.href = root + pageOf(typed());
  }

  // From the box, the arrows mark a result. From among the results, they move the focus.
  function onArrow(event, step) {
    const options = [...list.children];
    if (!options.length) return;
    event.preventDefault();
    const from = event.target === input ? chosen : options.indexOf(event.target);
    const to = from < 0 && step < 0 ? options.length - 1 : (from + step + options.length) % options.length;
    open(true);
    choose(to);
    if (event.target !== input) options[to].focus();
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      onArrow(event, step);
    } else if (event.key === "Escape" && !panel.hidden) {
      event.preventDefault();
      input.focus();
      open(false);
    }
  }

  input.addEventListener("input", onInput);
  input.addEventListener("focus", update);
  input.form.addEventListener("keydown", onKey);
  input.form.addEventListener("submit", submit);
  input.form.addEventListener("focusout", ({ relatedTarget }) => {
    if (!wholePage && relatedTarget && !input.form.contains(relatedTarget)) open(false);
  });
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
