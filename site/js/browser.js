// The card browser: it filters and sorts the cards that the page already lists.
(() => {
  const form = document.getElementById("filters");
  const list = document.getElementById("cards");
  const cards = [...list.children];
  const boxes = [...form.querySelectorAll("[name=set]")];
  const ticked = () => boxes.filter((box) => box.checked);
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
    for (const box of boxes) box.defaultChecked = codes.includes(box.value);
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

  // The name and value of the option that a part of the address means, however it is capitalised.
  function meaning(name, value) {
    const same = (...texts) => texts.some((text) => text.toLowerCase() === value.trim().toLowerCase());
    if (name === "set" || name === "sets") {
      const box = boxes.find((box) => same(box.value, title(box)));
      return box && ["set", box.value];
    }
    const menu = [...form.querySelectorAll("select")].find((menu) => menu.name === name);
    const option = [...(menu?.options ?? [])].find((option) => same(option.value, option.text));
    if (option) return [name, option.value];
    return name === "type" ? meaning("rank", value) : undefined; // as in type=advanced
  }

  // Writes the address as the form would, and gives the parts of it that mean nothing.
  function tidyAddress() {
    const tidy = new URLSearchParams();
    const unread = [];
    for (const [name, values] of new URLSearchParams(location.search)) {
      for (const value of values.split(",").filter(Boolean)) {
        const meant = meaning(name.toLowerCase(), value);
        if (meant && (meant[0] === "set" || !tidy.has(meant[0]))) tidy.append(...meant);
        else unread.push(`${name}=${value}`);
      }
    }
    if (!tidy.has("set")) for (const box of boxes) if (box.defaultChecked) tidy.append("set", box.value);
    history.replaceState(null, "", String(tidy) ? `?${tidy}` : location.pathname);
    return unread;
  }

  function order(field) {
    const name = (card) => card.querySelector("b").textContent.replace(/^The /, "");
    if (field === "name") return (a, b) => name(a).localeCompare(name(b), "en");
    return (a, b) => (b.dataset[field] ?? -1) - (a.dataset[field] ?? -1);
  }

  function draw() {
    const { sort, view, set, ...menus } = Object.fromEntries(new FormData(form));
    const wanted = Object.entries(menus).filter(([, value]) => value).map((option) => option.join("="));
    const sets = ticked().map((box) => box.value);
    const fitting = cards.filter((card) => wanted.every((option) => card.dataset.fits.split(" ").includes(option)));
    const shown = fitting.filter((card) => !sets.length || sets.includes(card.dataset.set));
    list.replaceChildren(...(sort ? shown.sort(order(sort)) : shown));
    list.classList.toggle("list", view === "list");

    const elsewhere = fitting.length - shown.length;
    const count = `${shown.length} card${shown.length === 1 ? "" : "s"}`;
    document.getElementById("count").textContent = elsewhere ? `${count}, and ${elsewhere} more in other boxes` : count;
    document.getElementById("boxes").textContent = ticked().map(title).join(", ") || "all";
    for (const gap of document.querySelectorAll("[data-gap]")) gap.hidden = sets.length ? !sets.includes(gap.dataset.gap) : shown.length > 0;
    document.getElementById("unread").hidden = true;
  }

  own(ownedBoxes());
  const unread = tidyAddress();
  bmref.keepInAddress(form, draw);
  if (unread.length) {
    const note = document.getElementById("unread");
    note.textContent = `The filters cannot take this part of the address, so it was left out: ${unread.join(", ")}.`;
    note.hidden = false;
  }

  form.addEventListener("change", (event) => event.target.closest(".owned") && rememberBoxes());
  document.getElementById("every-box").addEventListener("click", (event) => {
    for (const box of boxes) box.checked = false;
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  });
})();
