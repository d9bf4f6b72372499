// The card list: it filters and sorts the page's tiles, and keeps its filters in the address.
(() => {
  const { element } = bmref;
  const form = document.getElementById("filters");
  const list = document.getElementById("cards");
  const menus = [...form.querySelectorAll("select")];
  const tiles = new Map([...list.children].map((tile) => [tile.dataset.id, tile]));
  const boxes = () => [...form.querySelectorAll("[name=set]")];
  const ticked = () => boxes().filter((box) => box.checked);
  const title = (box) => box.labels[0].textContent;

  function ownedBoxes() {
    try {
      return (localStorage.bmrefBoxes ?? "").split(" ");
    } catch {
      return []; // Storage is switched off.
    }
  }

  // Clearing the filters goes back to these boxes.
  function own(codes) {
    for (const box of boxes()) box.defaultChecked = codes.includes(box.value);
  }

  function rememberBoxes() {
    const codes = ticked().map((box) => box.value);
    own(codes);
    try {
      localStorage.bmrefBoxes = codes.join(" ");
    } catch {
      // They then last for this page only.
    }
  }

  // Sets the control that a part of the address means, however it is capitalised, and says whether there is one.
  function apply(name, value) {
    const same = (...texts) => texts.some((text) => text.toLowerCase() === value.trim().toLowerCase());
    if (name === "set" || name === "sets") {
      const key = bmref.core.search?.name_key;
      const named = (box) => key && box.dataset.names.split("|").some((text) => key(text) === key(value));
      const box = boxes().find((box) => same(box.value)) ?? boxes().find(named);
      if (box) box.checked = true;
      return Boolean(box) || same("all");
    }
    const menu = menus.find((menu) => menu.name === name && !menu.value);
    const option = [...(menu?.options ?? [])].find((option) => same(option.value, option.text));
    if (option) menu.value = option.value;
    return Boolean(option) || (name === "type" && apply("rank", value)); // as in type=advanced
  }

  // An address with filters shows the same cards on every device. Only a bare one keeps to the boxes that you own.
  function readAddress(address) {
    own(ownedBoxes());
    form.reset();
    if (address) for (const box of boxes()) box.checked = false;
    const parts = [...new URLSearchParams(address)]
      .flatMap(([name, values]) => values.split(",").filter(Boolean).map((value) => [name, value]));
    const unread = parts.filter(([name, value]) => !apply(name.toLowerCase(), value));
    update();
    const note = document.getElementById("unread");
    const named = unread.map((part) => part.join("=")).join(", ");
    note.textContent = `The filters cannot take this part of the address, so it was left out: ${named}.`;
    note.hidden = !unread.length;
  }

  function writeAddress() {
    const given = [...new FormData(form)].filter(([, value]) => value);
    if (!given.length && boxes().some((box) => box.defaultChecked)) given.push(["set", "all"]);
    history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
  }

  function order(field) {
    const name = (tile) => tile.querySelector("b").textContent.replace(/^The /, "");
    if (field === "name") return (a, b) => name(a).localeCompare(name(b), "en");
    return (a, b) => (b.dataset[field] ?? -1) - (a.dataset[field] ?? -1);
  }

  function update() {
    const { sort, view } = form.elements;
    const wanted = menus.filter((menu) => menu.value && menu !== sort && menu !== view);
    const fits = (tile) => wanted.every((menu) => tile.dataset.fits.split(" ").includes(`${menu.name}=${menu.value}`));
    const fitting = [...tiles.values()].filter(fits);
    const sets = ticked().map((box) => box.value);
    const shown = fitting.filter((tile) => !sets.length || sets.includes(tile.dataset.set));
    list.replaceChildren(...(sort.value ? shown.sort(order(sort.value)) : shown));
    list.classList.toggle("list", view.value === "list");

    const elsewhere = document.getElementById("elsewhere");
    elsewhere.hidden = fitting.length === shown.length;
    elsewhere.textContent = `Show ${fitting.length - shown.length} more in other boxes`;
    document.getElementById("count").textContent = `${shown.length} card${shown.length === 1 ? "" : "s"}`;
    document.getElementById("boxes").textContent = ticked().map(title).join(", ") || "all";
    for (const gap of document.querySelectorAll("[data-gap]")) {
      gap.hidden = sets.length ? !sets.includes(gap.dataset.gap) : shown.length > 0;
    }
    document.getElementById("unread").hidden = true;
    writeAddress();
  }

  function showEveryBox() {
    for (const box of boxes()) box.checked = false;
    update();
  }

  function addTile(card) {
    const { by, box } = card;
    tiles.set(by.id, bmref.ownCards.tile(card));
    if (boxes().some(({ value }) => value === by.set)) return;
    const tick = element("input", { type: "checkbox", name: "set", value: by.set, "data-names": box });
    form.querySelector("fieldset").append(element("label", { class: "tick" }, tick, box));
  }

  // The address may name a home-made set, so it is read again once those are known.
  async function addOwnCards(address) {
    const entered = await bmref.ownCards.found;
    if (!entered) return;
    entered.tiles.forEach(addTile);
    for (const gap of document.querySelectorAll("[data-gap]")) {
      if (entered.gaps[gap.dataset.gap]) gap.firstChild.textContent = entered.gaps[gap.dataset.gap];
      else gap.remove();
    }
    readAddress(address);
  }

  // The core knows which spellings are one name. It is loaded only if the address gives a set by more than its code.
  async function start(address) {
    const codes = ["", "all", ...boxes().map((box) => box.value.toLowerCase())];
    const given = new URLSearchParams(address.toLowerCase());
    const sets = [...given.getAll("set"), ...given.getAll("sets")].flatMap((values) => values.split(","));
    if (sets.some((set) => !codes.includes(set))) await bmref.load("core/search");
    readAddress(address);
    await addOwnCards(address);
  }

  start(location.search);

  form.addEventListener("change", (event) => {
    if (event.target.closest(".owned")) rememberBoxes();
    update();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  document.getElementById("clear").addEventListener("click", () => readAddress(""));
  document.getElementById("elsewhere").addEventListener("click", showEveryBox);
  document.getElementById("every-box").addEventListener("click", () => {
    showEveryBox();
    rememberBoxes();
    writeAddress();
  });
})();
