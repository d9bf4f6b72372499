// Draws the parts that the core describes; bmref/core/page/parts.py lists them.
// A control carries the name of its tap in `data-tap`, and the page passes that back to the core.
(() => {
  const tag = bmref.element;
  const SVG = "http://www.w3.org/2000/svg";

  const span = (look, ...children) => tag("span", { class: look }, ...children);
  const bold = (text) => text && tag("b", {}, text);
  const unseen = (text) => span("unseen", text);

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

  function fold({ text, look }) {
    return tag("details", { class: look }, tag("summary", {}, text), tag("div", {}));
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
    item: ({ text, lead, look, at, verdict }) =>
      tag("li", { class: look, "data-at": at, "data-verdict": verdict }, bold(lead && `${lead} `), text),
    link: ({ text, href, look }) => tag("a", { href, class: look }, text),
    mark: ({ text, look, icon: name }) => span(`mark ${look}`, name && icon(name), tag("span", {}, text)),
    count: ({ text, name, icon: picture }) => span("stat", icon(picture), text, unseen(` ${name} `)),
    command: ({ text }) => tag("pre", { id: "command" }, text),
    button, menu, tick, field, search, reason, face, treasure, grid, fold, file,
  };

  // By element: the part that it shows, and the elements of that part's own parts by their keys.
  const shown = new WeakMap();
  const HOLDERS = ["box", "words", "list", "item", "button"];
  const signature = (part) => JSON.stringify({ ...part, parts: undefined, value: undefined, checked: undefined, chosen: undefined });

  // What is typed or ticked changes in place, so that the control keeps its focus and its caret.
  function setState(node, part) {
    if (part.is === "field" && node.control.value !== part.value) node.control.value = part.value;
    if (part.is === "tick") node.control.checked = part.checked;
    if (part.is === "menu") node.control.selectedIndex = part.chosen;
  }

  // Gives an element the attributes and the words of another, and leaves its parts where they are.
  function reshape(node, model) {
    for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
    for (const name of model.getAttributeNames()) {
      if (node.getAttribute(name) !== model.getAttribute(name)) node.setAttribute(name, model.getAttribute(name));
    }
    while (node.firstChild && !shown.has(node.firstChild)) node.firstChild.remove();
    node.prepend(...model.childNodes);
  }

  // The element that shows a part: the `old` one, if that will do.
  function elementFor(part, old) {
    const wanted = signature(part);
    let node = old;
    if (old && shown.get(old).signature === wanted) {
      setState(old, part);
    } else {
      node = kinds[part.is](part);
      if (old?.tagName === node.tagName && HOLDERS.includes(part.is)) {
        reshape(old, node);
        node = old;
      }
      shown.set(node, { ...shown.get(node), signature: wanted });
    }
    if (part.parts || shown.get(node).children) draw(node, part.parts ?? []);
    return node;
  }

  // Makes `parent` show these parts. Only what differs is drawn again, which a slow phone lays out much sooner.
  // A part is keyed by its sort, and not by its place, so one that comes or goes leaves its neighbours alone.
  function draw(parent, parts) {
    const record = shown.get(parent) ?? {};
    const before = record.children ?? new Map();
    const counts = {};
    record.children = new Map();
    for (const part of parts) {
      const sort = `${part.is} ${part.is === "box" ? part.look : part.at}`;
      counts[sort] = (counts[sort] ?? 0) + 1;
      const key = `${sort} ${counts[sort]}`;
      record.children.set(key, elementFor(part, before.get(key)));
    }
    for (const [key, node] of before) if (record.children.get(key) !== node) node.remove();
    const holder = parent.tagName === "DETAILS" ? parent.lastChild : parent;
    let next = null;
    for (const node of [...record.children.values()].reverse()) {
      if (!node.parentNode || node.nextSibling !== next) holder.insertBefore(node, next);
      next = node;
    }
    shown.set(parent, record);
  }

  // `regions` has the parts for each element, by its id.
  function drawRegions(regions) {
    for (const [id, parts] of Object.entries(regions)) draw(document.getElementById(id), parts);
  }

  bmref.draw = { kinds, parts: draw, regions: drawRegions };
})();
