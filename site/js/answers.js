// Draws the parts of an answer, for the board and the planner.
(() => {
  const { element } = bmref;

  function mark(verdict, text = verdict) {
    const icon = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const [name, value] of [["class", "icon"], ["viewBox", "0 0 11 11"], ["aria-hidden", true]]) icon.setAttribute(name, value);
    icon.append(document.getElementById(`i-${verdict}`).cloneNode());
    icon.firstChild.removeAttribute("id");
    return element("span", { class: `mark ${verdict}` }, icon, element("span", {}, text));
  }

  function headline(verdict, text) {
    const line = document.getElementById("headline");
    line.dataset.verdict = verdict;
    line.replaceChildren(mark(verdict, text));
  }

  function reason({ rule, text, dispute }, rules) {
    const [number, url, sources] = rules[rule] ?? [];
    const source = element("span", { class: "source" },
      number && element("a", { href: url }, `Rule ${number}`), number && ` ${sources} `,
      dispute && element("a", { href: `disputes.html#${dispute}` }, "Both readings"));
    return element("li", { "data-rule": rule ?? "" }, element("span", {}, text), source);
  }

  const command = (text) => [element("h2", {}, "The same question in a terminal"), element("pre", { id: "command" }, text)];

  bmref.answers = { mark, headline, reason, command };
})();
