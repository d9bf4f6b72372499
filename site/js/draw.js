// Draws the parts that the core describes; bmref/core/page/parts.py lists them.
// A control carries the name of its tap in `data-tap`, and the page passes that back to the core.
(() => {
  const { element } = bmref;
  const SVG = "http://www.w3.org/2000/svg";

  const span = (look, ...children) => element("span", { class: look }, ...children);
  const bold = (text) => text && element("b", {}, text);
  const unseen = (text) => span("unseen", text);

  // Leaves out the attributes that a part does not give.
  function tag(name, attributes, ...children) {
    const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== null);
    return element(name, Object.fromEntries(given), ...children);
  }

  function icon(name) {
    const picture = document.createElementNS(SVG, "svg");
    picture.setAttribute("class", `icon i-${name}`);
    picture.setAttribute("viewBox", "0 0 11 11");
    picture.setAttribute("aria-hidden", "true");
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", document.getElementById(`i-${name}`).getAttribute("d"));
    picture.append(path);
    return picture;
  }

  function button(part) {
    const attributes = {
      type: "button",
      class: part.look,
      "data-tap": part.tap,
      "data-repeats": part.repeats,
      "aria-label": part.name,
      "aria-pressed": part.pressed,
      "aria-expanded": part.expanded,
      "aria-disabled": part.tap ? null : true,
    };
    return tag("button", attributes, part.icon && icon(part.icon), part.text);
  }

  function menu({ text, options, chosen, tap }) {
    const select = tag("select", { "data-tap": tap }, ...options.map((option) => tag("option", {}, option)));
    select.selectedIndex = chosen;
    return tag("label", {}, text, select);
  }

  function tick({ text, checked, tap }) {
    const box = tag("input", { type: "checkbox", "data-tap": tap });
    box.checked = checked;
    return tag("label", { class: "tick" }, box, text);
  }

  // A live field reports each letter, and any other only the finished text.
  function field({ text, value, hint, live, keys, tap }) {
    const box = tag("input", {
      type: "text",
      placeholder: hint,
      inputmode: keys,
      autocomplete: "off",
      spellcheck: "false",
      "data-tap": tap,
      "data-live": live,
    });
    box.value = value;
    return tag("label", {}, text, box);
  }

  function search({ text, hint, tap }) {
    return tag("input", {
      type: "search",
      "aria-label": text,
      placeholder: hint,
      autofocus: "",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      maxlength: 200,
      "data-tap": tap,
      "data-live": true,
    });
  }

  function reason({ text, rule, href, cited, sources }) {
    const source = cited && span("source", tag("a", { href }, cited), sources && ` · ${sources}`);
    return tag("li", { "data-rule": rule }, tag("span", {}, text), source);
  }

  function face({ name, type, notes, look }) {
    return span(look ?? "naming", bold(name), span("type", type, ...notes.map((note) => tag("i", {}, note))));
  }

  function treasure({ icons, name }) {
    if (!icons) return span("treasure unknown", "? treasure");
    return tag("span", { class: "treasure", role: "img", "aria-label": name }, ...icons.map(icon));
  }

  function grid({ head, rows }) {
    const heading = (cell) => tag("th", { scope: "col" }, ...(cell.icon ? [icon(cell.icon), unseen(cell.text)] : [cell.text]));
    const row = ([first, ...cells]) =>
      tag("tr", {}, tag("th", { scope: "row" }, first), ...cells.map((cell) => tag("td", {}, cell)));
    return tag("table", { class: "grid" },
      tag("thead", {}, tag("tr", {}, ...head.map(heading))),
      tag("tbody", {}, ...rows.map(row)));
  }

  function fold({ text, look, open }) {
    return tag("details", { class: look, open: open ? "" : null }, tag("summary", {}, text), tag("div", { "data-holds": "" }));
  }

  function file({ text, tap }) {
    const chooser = tag("input", { type: "file", class: "unseen", accept: ".json,application/json", "data-tap": tap });
    return tag("label", { class: "file" }, text, chooser);
  }

  // A page may add kinds of its own.
  const kinds = {
    box: ({ look, name }) => tag("div", { class: look, role: name && "group", "aria-label": name }),
    line: ({ text, lead, look, role }) => tag("p", { class: look, role }, bold(lead && `${lead} `), text),
    words: ({ text, look }) => tag("span", { class: look }, text),
    heading: ({ text, level }) => tag(`h${level}`, {}, text),
    list: ({ look, ordered, name }) => tag(ordered ? "ol" : "ul", { class: look, "aria-label": name }),
    item: ({ text, lead, look, at, verdict, current }) =>
      tag("li", { class: look, "data-at": at, "data-verdict": verdict, "aria-current": current }, bold(lead && `${lead} `), text),
    link: ({ text, href, look }) => tag("a", { href, class: look }, text),
    mark: ({ text, look, icon: name }) => span(`mark ${look}`, name && icon(name), tag("span", {}, text)),
    count: ({ text, name, icon: picture }) => span("stat", icon(picture), text, unseen(` ${name} `)),
    command: ({ text }) => tag("pre", { id: "command" }, text),
    button, menu, tick, field, search, reason, face, treasure, grid, fold, file,
  };

  // By element: the part that it shows, and the elements of that part's own parts.
  const shown = new WeakMap();
  const holderOf = (node) => (node.matches("details") ? node.lastChild : node);
  const signature = (part) => JSON.stringify({ ...part, parts: undefined, value: undefined, checked: undefined, chosen: undefined });

  // What is typed or ticked changes in place, so that the control keeps its focus and its caret.
  function setState(node, part) {
    const control = node.querySelector("input, select");
    if (part.is === "field" && control.value !== part.value) control.value = part.value;
    if (part.is === "tick") control.checked = part.checked;
    if (part.is === "menu") control.selectedIndex = part.chosen;
  }

  // Makes `parent` show these parts. Only what differs is drawn again, which a slow phone lays out much sooner.
  function draw(parent, parts) {
    const record = shown.get(parent) ?? {};
    const before = record.children ?? [];
    const holder = holderOf(parent);
    record.children = parts.map((part, place) => {
      const wanted = signature(part);
      let node = before[place];
      if (node && shown.get(node).signature === wanted) {
        if (node.matches("label")) setState(node, part);
      } else {
        const made = kinds[part.is](part);
        shown.set(made, { signature: wanted });
        if (node) node.replaceWith(made);
        else holder.append(made);
        node = made;
      }
      draw(node, part.parts ?? []);
      return node;
    });
    for (const node of before.slice(parts.length)) node.remove();
    shown.set(parent, record);
  }

  // `regions` has the parts for each element, by its id.
  function drawRegions(regions) {
    for (const [id, parts] of Object.entries(regions)) draw(document.getElementById(id), parts);
  }

  bmref.draw = { kinds, tag, parts: draw, regions: drawRegions };
})();
