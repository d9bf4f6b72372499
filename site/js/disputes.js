// The disputes page: sets the house rulings, shows them beside their disputes, and prints them.
(() => {
  const { stored } = bmref;
  const core = bmref.core.house;
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const built = JSON.parse(byId("house").dataset.built);
  const points = all("#house .house-ruling").map(({ dataset }) => dataset);
  const pointOf = (part) => part.closest("[data-dispute]").dataset.dispute;
  let rulings = {};

  function draw(texts) {
    const view = core.view(texts, built, points.map(({ dispute }) => dispute));
    rulings = view.rulings;
    const answerAt = (part) => rulings[pointOf(part)] ?? "open";
    for (const choice of all(".house-ruling input")) choice.checked = choice.value === answerAt(choice);
    for (const part of all("[data-ruled]")) part.hidden = !part.dataset.ruled.split(" ").includes(answerAt(part));
    byId("house-count").textContent = view.status;
  }

  function set(answers) {
    const isStored = stored.write(core.rule(stored.texts(), built, Object.fromEntries(answers)));
    draw(isStored ? stored.texts() : { ...stored.texts(), refused: "yes" });
    stored.persist();
  }

  for (const choice of all(".house-ruling input")) {
    choice.addEventListener("change", () => set([[pointOf(choice), choice.value]]));
  }
  byId("house-recommended").addEventListener("click", () => {
    set(points.filter(({ dispute }) => !rulings[dispute]).map(({ dispute, recommended }) => [dispute, recommended]));
  });
  byId("house-clear").addEventListener("click", () => {
    if (confirm("Clear every house ruling?")) set(points.map(({ dispute }) => [dispute, "open"]));
  });
  byId("house-print").addEventListener("click", () => {
    document.body.classList.add("house-alone");
    print();
  });
  addEventListener("afterprint", () => document.body.classList.remove("house-alone"));
  stored.watch(draw);
  draw(stored.texts());
})();
