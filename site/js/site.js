// On every page: the theme and offline use.
// All scripts are plain ones sharing `bmref`, since a page opened from a file can load no modules.
window.bmref = { root: document.documentElement.dataset.root };

// Text only ever goes in as a text node.
bmref.element = (tag, attributes, ...children) => {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
};

(() => {
  const html = document.documentElement;
  html.classList.add("js");
  try {
    if (localStorage.bmrefTheme) html.dataset.theme = localStorage.bmrefTheme;
  } catch {
    // Storage is switched off, so the system's theme applies.
  }

  function switchTheme() {
    const dark = html.dataset.theme ? html.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    html.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.bmrefTheme = html.dataset.theme;
    } catch {
      // It then lasts for this page only.
    }
  }

  async function saveOffline() {
    document.head.append(bmref.element("link", { rel: "manifest", href: `${bmref.root}manifest.webmanifest` }));
    await navigator.serviceWorker.register(`${bmref.root}sw.js`, { updateViaCache: "none" });
    await navigator.serviceWorker.ready;
    document.getElementById("offline").hidden = false;
  }

  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".theme").addEventListener("click", switchTheme);
  });
  addEventListener("load", () => {
    // Without it the site still works, only not offline.
    if (location.protocol !== "file:" && "serviceWorker" in navigator) saveOffline().catch(() => {});
  });
})();
