// "With another card" on a card's page. The core says what to draw, and loads only once the picker is used.
(() => {
  const { root } = bmref;
  const form = document.getElementById("with");
  const input = form.elements.other;
  const status = document.getElementById("pair-status");
  const choices = document.getElementById("pair-choices");
  const answer = document.getElementById("pair");
  const SCRIPTS = ["data/cards", "data/index", "data/rulebook", "data/phrases", "js/draw", "core/question"];

  let opened = null; // the core's handle on the cards, and what the device had stored when it was made

  function pairing() {
    const texts = bmref.stored.texts();
    const stamp = JSON.stringify(texts);
    if (!opened) bmref.stored.watch(show);
    if (opened?.stamp !== stamp) opened = { stamp, handle: bmref.core.question.start_pairing(bmref.data, texts) };
    return opened.handle;
  }

  // The core gives addresses from the site's root.
  function fromRoot(part) {
    return { ...part, href: part.href && root + part.href, parts: part.parts?.map(fromRoot) };
  }

  async function isLoaded() {
    if (!opened) status.textContent = "Loading the rules…";
    try {
      await bmref.load(...SCRIPTS);
      await bmref.stored.ready;
      status.textContent = "";
      return true;
    } catch {
      status.textContent = "Could not load the rules. Type again, or reload the page.";
      return false;
    }
  }

  async function offer() {
    if (!(await isLoaded())) return;
    const parts = bmref.core.question.pair_choices(pairing(), form.dataset.card, input.value);
    bmref.draw.parts(choices, parts.map(fromRoot));
  }

  async function show() {
    const address = new URLSearchParams(location.search);
    if (!(opened || address.has("with")) || !(await isLoaded())) return;
    const parts = bmref.core.question.pair_view(pairing(), form.dataset.card, [...address]);
    bmref.draw.parts(answer, parts.map(fromRoot));
  }

  async function go(href) {
    history.pushState(null, "", new URL(href).search + "#with");
    input.value = "";
    await Promise.all([offer(), show()]);
    form.scrollIntoView();
    answer.focus({ preventScroll: true });
  }

  // A link to another pair of this card needs no new page.
  document.querySelector("main").addEventListener("click", (event) => {
    const link = event.target.closest("a[href*='?with=']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await offer();
    choices.querySelector("a")?.click();
  });
  input.addEventListener("focus", offer);
  input.addEventListener("input", offer);
  addEventListener("popstate", show);
  show();
})();
