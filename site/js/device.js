// A value that is kept in this browser's storage, with a version. Where it cannot be kept, it lasts for the page.
bmref.onDevice = (key, version) => {
  let seen = null; // the stored text as this tab last read or wrote it

  const kept = {
    value: null,
    trouble: null, // "refused", "newer" or "damaged"

    // Reads it again, and says whether another tab has changed it.
    refresh() {
      let text;
      try {
        text = localStorage.getItem(key);
      } catch {
        kept.trouble = "refused";
        return false;
      }
      if (text === seen) return false;
      seen = text;
      kept.value = kept.trouble = null;
      if (text === null) return true;
      try {
        const stored = JSON.parse(text);
        if (stored.version > version) kept.trouble = "newer";
        else if (stored.version === version && stored.value) kept.value = stored.value;
        else kept.setAside();
      } catch {
        kept.setAside();
      }
      return true;
    },

    // What cannot be read is copied to a key of its own before anything is saved over it.
    setAside() {
      kept.value = null;
      kept.trouble = "damaged";
      try {
        localStorage.setItem(`${key}Damaged`, seen);
      } catch {
        kept.trouble = "refused";
      }
    },

    // What a newer site wrote is never overwritten.
    save(value) {
      kept.value = value;
      if (kept.trouble === "newer") return;
      const text = JSON.stringify({ version, value });
      try {
        localStorage.setItem(key, text);
        seen = text;
        kept.trouble = null;
      } catch {
        kept.trouble = "refused";
      }
    },

    // A tab that slept, or came back by the Back button, has missed the storage events.
    watch(changed) {
      for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, () => kept.refresh() && changed());
    },

    // A sentence for the page, or null. `what` is such as "your table".
    warning: (what) => ({
      refused: `This browser will not store ${what}, so changes last only while this page stays open.`,
      newer: `A newer version of this site stored ${what}. That is left as it is, so changes here last only while this page stays open.`,
      damaged: `What this browser had stored of ${what} could not be read, and was set aside.`,
    })[kept.trouble] ?? null,
  };
  kept.refresh();
  return kept;
};
