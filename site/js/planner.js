// The planner: the core reads the address and answers, and the form writes the address.
(() => {
  const { draw, stored } = bmref;
  const form = document.getElementById("planner");

  function show() {
    const view = bmref.core.planner.plan(bmref.data, stored.texts(), [...new URLSearchParams(location.search)]);
    for (const box of form.elements.sets) box.checked = view.sets.includes(box.value);
    form.elements.players.value = view.players;
    form.elements.edition.value = view.edition;
    draw.regions(view.regions);
    document.getElementById("headline").dataset.verdict = view.verdict;
  }

  form.addEventListener("change", () => {
    const chosen = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(chosen)}`);
    show();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  stored.watch(show);
  show();
})();
