// The card browser: it filters and sorts the cards that the page already lists.
(() => {
  const form = document.getElementById("filters");
  const list = document.getElementById("cards");
  const cards = [...list.children];

  function fits(card, name, wanted) {
    const value = card.dataset[name] ?? "";
    return name === "damage" && wanted === "4" ? Number(value) >= 4 : value.split(" ").includes(wanted);
  }

  function order(field) {
    const name = (card) => card.querySelector("b").textContent.replace(/^The /, "");
    if (field === "name") return (a, b) => name(a).localeCompare(name(b), "en");
    return (a, b) => (b.dataset[field] ?? -1) - (a.dataset[field] ?? -1);
  }

  bmref.keepInAddress(form, () => {
    const { sort, view, ...filters } = Object.fromEntries(new FormData(form));
    const shown = cards.filter((card) => Object.entries(filters).every(([name, wanted]) => !wanted || fits(card, name, wanted)));
    list.replaceChildren(...(sort ? shown.sort(order(sort)) : shown));
    list.classList.toggle("list", view === "list");
    document.getElementById("count").textContent = `${shown.length} card${shown.length === 1 ? "" : "s"}`;
    for (const gap of document.querySelectorAll("[data-gap]")) gap.hidden = filters.set ? gap.dataset.gap !== filters.set : shown.length > 0;
  });
})();
