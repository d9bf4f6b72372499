// The disputes page: sets the house rulings, and prints them.
(() => {
  const { houseRulings: house } = bmref;
  const byId = (id) => document.getElementById(id);
  const buttons = [...document.querySelectorAll(".house-ruling input")];
  const questions = [...document.querySelectorAll("#house .house-ruling")];

  function draw() {
    const rulings = house.rulings();
    for (const button of buttons) button.checked = button.value === (rulings[button.closest("fieldset").dataset.dispute] ?? "open");
    const agreed = questions.filter(({ dataset }) => rulings[dataset.dispute]).length;
    byId("house-count").textContent = `${agreed} of ${questions.length} agreed. ${house.warning() ?? ""}`;
  }

  function set(changes) {
    house.set(Object.fromEntries(changes));
    draw();
  }

  for (const button of buttons) button.addEventListener("change", () => set([[button.closest("fieldset").dataset.dispute, button.value]]));
  byId("house-recommended").addEventListener("click", () => {
    const open = questions.filter(({ dataset }) => !house.rulings()[dataset.dispute]);
    set(open.map(({ dataset }) => [dataset.dispute, dataset.recommended]));
  });
  byId("house-clear").addEventListener("click", () => {
    if (confirm("Clear every house ruling?")) set(questions.map(({ dataset }) => [dataset.dispute, "open"]));
  });
  byId("house-print").addEventListener("click", () => {
    document.body.classList.add("house-alone");
    print();
  });
  addEventListener("afterprint", () => document.body.classList.remove("house-alone"));
  house.watch(draw);
  draw();
})();
