// Makes a part of the page like a newly drawn one by changing only what differs, which a slow phone lays out much sooner.
(() => {
  const STATE = ["onclick", "onchange", "checked", "selectedIndex"];

  function patchNode(old, drawn) {
    if (old.nodeName !== drawn.nodeName || old.dataset?.key !== drawn.dataset?.key) return old.replaceWith(drawn);
    if (!old.attributes) {
      if (old.data !== drawn.data) old.data = drawn.data;
      return;
    }
    const state = STATE.filter((name) => name in drawn).map((name) => [name, drawn[name]]);
    // A control's state is not in its markup, so an equal part is passed over only if it holds none.
    if (!old.isEqualNode(drawn) || drawn.querySelector("button, input, select")) patchMarkup(old, drawn);
    for (const [name, value] of state) if (old[name] !== value) old[name] = value;
  }

  function patchMarkup(old, drawn) {
    for (const name of old.getAttributeNames()) if (!drawn.hasAttribute(name)) old.removeAttribute(name);
    for (const name of drawn.getAttributeNames()) {
      if (old.getAttribute(name) !== drawn.getAttribute(name)) old.setAttribute(name, drawn.getAttribute(name));
    }
    patch(old, [...drawn.childNodes]);
  }

  // Children go by their place, except for the dungeon's row for a new slot, which comes and goes above the others.
  function patch(parent, ...children) {
    const drawn = children.flat().filter(Boolean).map((child) => (typeof child === "string" ? new Text(child) : child));
    let old = parent.firstChild;
    for (const child of drawn) {
      const at = child.dataset?.at;
      if (at && at !== "new" && old?.dataset?.at === "new") old = removed(old);
      if (!old || (at === "new" && old.dataset?.at !== "new")) {
        parent.insertBefore(child, old);
        continue;
      }
      const next = old.nextSibling;
      patchNode(old, child);
      old = next;
    }
    while (old) old = removed(old);
  }

  // Gives the node after it.
  function removed(node) {
    const next = node.nextSibling;
    node.remove();
    return next;
  }

  bmref.board.patch = patch;
})();
