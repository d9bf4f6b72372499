// Draws the parts of an answer, for the board and the planner.
(() => {
  const { element } = bmref;

  const icons = {};
  const icon = (name) => (icons[name] ??= drawnIcon(name)).cloneNode(true);

  function drawnIcon(name) {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const [key, value] of [["class", `icon i-${name}`], ["viewBox", "0 0 11 11"], ["aria-hidden", true]]) picture.setAttribute(key, value);
    picture.append(document.getElementById(`i-${name}`).cloneNode());
    picture.firstChild.removeAttribute("id");
    return picture;
  }

  const mark = (verdict, text = verdict) => element("span", { class: `mark ${verdict}` }, icon(verdict), element("span", {}, text));

  // `look` names another icon and colour than the verdict's own.
  function headline(verdict, text, look = verdict) {
    const line = document.getElementById("headline");
    line.dataset.verdict = verdict;
    line.replaceChildren(mark(look, text));
  }

  function reason({ rule, text }, rules) {
    const [number, url, sources] = rules[rule] ?? [];
    const source = element("span", { class: "source" },
      number && element("a", { href: url }, `Rule ${number}`), number && ` · ${sources}`);
    return element("li", { "data-rule": rule ?? "" }, element("span", {}, text), source);
  }

  bmref.answers = { icon, mark, headline, reason };
})();
