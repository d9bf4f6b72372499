// The board's controls, and the sheet that slides over the page. `data-key` lets the focus survive a redraw.
// A handler is a property, so that patch.js can hand it on.
bmref.board = {};
(() => {
  const { element } = bmref;
  const dialog = document.getElementById("sheet");

  const span = (style, ...children) => element("span", { class: style }, ...children);
  const fill = (parent, ...children) => parent.replaceChildren(...children.flat().filter(Boolean));
  const buttons = (...children) => element("div", { class: "buttons" }, ...children.flat());

  function button(label, tap, attributes = {}) {
    const made = element("button", { type: "button", ...attributes }, ...[label].flat());
    made.dataset.key ??= attributes["aria-label"] ?? made.textContent;
    made.onclick = () => {
      tap();
    };
    return made;
  }

  // `options` are [value, text] pairs, whose values may be of any type.
  function select(label, options, chosen, change) {
    const menu = element("select", { "data-key": label }, ...options.map(([, text]) => element("option", {}, text)));
    menu.selectedIndex = Math.max(0, options.findIndex(([value]) => value === chosen));
    menu.onchange = ({ target }) => change(options[target.selectedIndex][0]);
    return element("label", {}, label, menu);
  }

  function tick(label, checked, change) {
    const box = element("input", { type: "checkbox", "data-key": label });
    box.checked = checked;
    box.onchange = ({ target }) => change(target.checked);
    return element("label", { class: "tick" }, box, label);
  }

  function textBox(label, text, change, attributes = {}) {
    const box = element("input", { type: "text", "data-key": label, autocomplete: "off", ...attributes });
    box.value = text;
    box.addEventListener("change", () => change(box.value.trim()));
    return element("label", {}, label, box);
  }

  // A count that is null is unknown.
  function stepper(label, count, change, least = 0) {
    return element("div", { class: "stepper", role: "group", "aria-label": label },
      button("−", () => change(Math.max(least, (count ?? 0) - 1)), { "aria-label": `${label}: one less` }),
      element("span", { "aria-live": "polite" }, element("b", {}, `${count ?? "?"}`), element("small", {}, label)),
      button("+", () => change((count ?? 0) + 1), { "aria-label": `${label}: one more` }));
  }

  // Runs `draw`, opens again what was open, and gives the focus back to the control that had it, or else to `fallback`.
  function keepingFocus(within, draw, fallback) {
    const before = document.activeElement;
    const held = within.contains(before);
    const opened = [...within.querySelectorAll("details[open]")].map(({ dataset }) => dataset.open);
    draw();
    for (const details of within.querySelectorAll("[data-open]")) details.open ||= opened.includes(details.dataset.open);
    if (!held || before.isConnected) return;
    const same = [...within.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === before.dataset.key);
    (same ?? fallback).focus({ preventScroll: true });
  }

  let sheetContent = null;
  const sheet = {
    // `content` gives the sheet's parts, and is asked again at each redraw.
    open(title, content, style = "") {
      sheetContent = content;
      dialog.className = style;
      document.getElementById("sheet-title").textContent = title;
      sheet.redraw();
      if (!dialog.open) dialog.showModal();
      (dialog.querySelector("[autofocus]") ?? document.getElementById("sheet-title")).focus();
    },
    redraw() {
      const draw = () => fill(document.getElementById("sheet-body"), sheetContent());
      if (sheetContent) keepingFocus(dialog, draw, document.getElementById("sheet-title"));
    },
    // What the sheet was for is done first, so that the page is laid out once. That may open another sheet.
    closeFor(act) {
      sheetContent = null;
      act();
      if (sheetContent) return;
      dialog.close();
      // The control that opened the sheet may be gone by now.
      if (!document.activeElement.closest("#board")) document.getElementById("headline").focus({ preventScroll: true });
    },
    close() {
      sheetContent = null;
      dialog.close();
    },
  };
  dialog.addEventListener("cancel", sheet.close);
  dialog.addEventListener("click", (event) => event.target === dialog && sheet.close());
  document.getElementById("sheet-close").addEventListener("click", sheet.close);

  bmref.board.controls = { span, fill, buttons, button, select, tick, textBox, stepper, keepingFocus, sheet };
})();
