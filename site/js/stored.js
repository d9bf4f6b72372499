// What this browser keeps for the site, as texts by name. The core reads and writes the texts.
(() => {
  const SHARED = ["table", "house", "cards"]; // every tab follows these
  const NAMES = [...SHARED, "board"];
  const FIRST_KEYS = ["bmrefTable", "bmrefSeat", "bmrefHouse", "bmrefCards"];
  const FRAME_PATIENCE_MS = 2000;
  // Several sites may share an origin, so each key has the site's own folder in it.
  const folder = new URL(bmref.root || ".", location.href).pathname;
  const keyOf = (name) => (FIRST_KEYS.includes(name) ? name : `bmref:${folder}:${name}`);
  const storageOf = (name) => (name === "tab" ? sessionStorage : localStorage);

  let seen = {};
  let frame = null;

  // Firefox gives each page that is opened from a file a storage of its own. So each page keeps a copy of one frame's.
  function followFrame() {
    const made = bmref.element("iframe", { src: `${bmref.root}storage.xhtml`, hidden: "" });
    return new Promise((resolve) => {
      addEventListener("message", ({ source, data }) => {
        if (source !== made.contentWindow) return;
        frame = source;
        const keys = [...SHARED, ...FIRST_KEYS].map(keyOf);
        for (const key of keys) {
          if (key in data) localStorage.setItem(key, data[key]);
          else if (key in localStorage) frame.postMessage({ [key]: localStorage[key] }, "*");
        }
        dispatchEvent(new Event("storage"));
        resolve();
      });
      setTimeout(resolve, FRAME_PATIENCE_MS);
      document.body.append(made);
    });
  }

  const needsFrame = location.protocol === "file:" && navigator.userAgent.includes("Firefox");
  const ready = needsFrame ? followFrame() : Promise.resolve();

  // With storage switched off, the only text is `refused`.
  function read() {
    try {
      const names = [...NAMES, "tab", ...FIRST_KEYS];
      const entries = names.map((name) => [name, storageOf(name).getItem(keyOf(name))]);
      return Object.fromEntries(entries.filter(([, text]) => text !== null));
    } catch {
      return { refused: "yes" };
    }
  }

  function texts() {
    seen = read();
    return { ...seen };
  }

  // Whether all of it was stored.
  function write(changed) {
    try {
      for (const [name, text] of Object.entries(changed)) {
        storageOf(name).setItem(keyOf(name), text);
        if (SHARED.includes(name)) frame?.postMessage({ [keyOf(name)]: text }, "*");
        seen[name] = text;
      }
      return true;
    } catch {
      return false;
    }
  }

  // Whether another tab has written since this one last read.
  function isStale() {
    const now = read();
    return SHARED.some((name) => now[name] !== seen[name]);
  }

  // A tab that slept, or came back by the Back button, has missed the storage events.
  function watch(changed) {
    for (const event of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => isStale() && changed(texts()));
    }
  }

  // Asks the browser not to clear the data by itself, and gives its answer.
  const persist = async () => Boolean(await navigator.storage?.persist?.());

  bmref.stored = { ready, texts, write, isStale, watch, persist };
})();
