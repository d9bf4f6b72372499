// On every page: the theme and offline use.
// All scripts are plain ones sharing `bmref`, since a page opened from a file can load no modules.
// The scripts in core/ add their functions to `core`, and those in data/ add their keys to `data`.
window.bmref = { root: document.documentElement.dataset.root, core: {}, data: {} };

// Loads scripts of this page's own build, such as "data/cards", once each. After a failure, the next call tries again.
bmref.load = (() => {
  const folder = new URL("..", document.currentScript.src);
  const loading = new Map();

  function fetchScript(name) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(`${name}.js`, folder);
      script.onload = resolve;
      script.onerror = () => {
        loading.delete(name);
        reject(new Error(`${name} could not be loaded`));
      };
      document.head.append(script);
    });
  }

  function load(name) {
    if (!loading.has(name)) loading.set(name, fetchScript(name));
    return loading.get(name);
  }

  return (...names) => Promise.all(names.map(load));
})();

// Text only ever goes in as a text node. An attribute or a child that is not given is left out.
bmref.element = (tag, attributes, ...children) => {
  const element = document.createElement(tag);
  for (const name in attributes) if ((attributes[name] ?? null) !== null) element.setAttribute(name, attributes[name]);
  for (const child of children) if (child) element.append(child);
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

  // Each of these was the last that the site needs to reach one of the browsers.
  function isNewEnough() {
    try {
      new RegExp("(?<=a)b", "d");
    } catch {
      return false;
    }
    return CSS.supports("color", "color-mix(in srgb, red, blue)") && CSS.supports("selector(:has(a))");
  }

  // Whether a worker's save of the site ran to its end.
  function finishes(worker) {
    return new Promise((resolve) => {
      worker.addEventListener("statechange", () => resolve(worker.state !== "redundant"));
    });
  }

  // Firefox cuts a slow save short after a minute. Each further try goes on from there.
  async function saveOffline() {
    document.head.append(bmref.element("link", { rel: "manifest", href: `${bmref.root}manifest.webmanifest` }));
    navigator.serviceWorker.ready.then(() => (document.getElementById("offline").hidden = false));
    for (let tries = 0; tries < 5; tries++) {
      const { installing } = await navigator.serviceWorker.register(`${bmref.root}sw.js`, { updateViaCache: "none" });
      if (!installing || (await finishes(installing))) return;
    }
  }

  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".theme").addEventListener("click", switchTheme);
    document.querySelector(".too-old").hidden = isNewEnough();
  });
  addEventListener("load", () => {
    // Without it the site still works, only not offline.
    if (location.protocol !== "file:" && "serviceWorker" in navigator) saveOffline().catch(() => {});
  });
})();
