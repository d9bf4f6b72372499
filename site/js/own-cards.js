// The cards that were entered on this device, on the pages that were built without them.
(() => {
  const { element, root, stored } = bmref;

  function tile({ by, href, look, name, facts, abilities }) {
    const made = element("li", {}, element("a", { class: `${look} own`, href: root + href },
      element("b", {}, name),
      element("span", { class: "type" }, facts),
      element("span", { class: "text" }, ...abilities.map((ability) => element("span", {}, ability)))));
    Object.assign(made.dataset, by);
    return made;
  }

  // Most devices have none, and then nothing more is loaded.
  async function read() {
    await stored.ready;
    const texts = stored.texts();
    if (!texts.cards && !texts.bmrefCards) return null;
    await bmref.load("data/cards", "data/index", "data/phrases", "core/search");
    const core = bmref.core.search;
    return core.own_tiles(core.start(bmref.data, texts));
  }

  // What was worked out from the built-in values goes, since it may no longer hold.
  function onCardPage(page, { name, facts, abilities }) {
    page.querySelector("h1").textContent = name;
    const [type, ...values] = facts.split(" · ");
    page.querySelector(".card .type").textContent = type;
    page.querySelector(".card .foot").replaceChildren(element("small", {}, values.join(" · ")));
    page.querySelector(".card .text").replaceChildren(...abilities.map((ability) => element("p", {}, ability)));
    page.querySelector("#enter").textContent = "Change your values";
    for (const part of document.querySelectorAll("[data-built]")) part.remove();
  }

  function onSetPage(section, cards) {
    for (const { href } of cards) document.querySelector(`.tiles a[href="${root}${href}"]`)?.parentElement.remove();
    section.querySelector("ul").replaceChildren(...cards.map(tile));
    section.hidden = !cards.length;
  }

  // The card list redraws its own tiles, which it knows by their ids.
  function onTiles(cards) {
    for (const card of cards) {
      const built = document.querySelectorAll(`.tiles > li:not([data-id]):has(> [href="${root}${card.href}"])`);
      for (const item of built) item.replaceWith(tile(card));
    }
  }

  function recount(known) {
    for (const count of document.querySelectorAll("[data-known]")) {
      const [set, what] = count.dataset.known.split(" ");
      if (count.matches(".meter > *")) count.style.setProperty("--known", known[set][what]);
      else count.textContent = known[set][what];
    }
  }

  bmref.ownCards = { found: read(), tile };
  bmref.ownCards.found.then((own) => {
    const [page, section] = [".card-page", "#own-cards"].map((selector) => document.querySelector(selector));
    const card = own?.tiles.find(({ by }) => by.id === page?.dataset.card);
    if (own) recount(own.known);
    if (own) onTiles(own.tiles);
    if (card) onCardPage(page, card);
    if (own && section) onSetPage(section, own.tiles.filter(({ by }) => by.set === section.dataset.set));
  });
})();
