// The board page: it draws what the core describes, and hands each tap back to it.
(() => {
  const { draw, element, stored } = bmref;
  const core = bmref.core.board;
  const byId = (id) => document.getElementById(id);
  const sheet = byId("sheet");
  const DOUBLE_TAP_MS = 400;
  const DOUBLE_TAP_PIXELS = 24;
  const LARGEST_FILE = 5_000_000;
  // The search box may load the phrases too, but the core takes them as the sign that the rest of it has loaded.
  const data = { ...bmref.data };
  delete data.phrases;
  let board; // the core's handle
  let address; // the page's, as of the last drawing

  // Stores what has changed before anything is drawn, so that what is seen is never lost.
  function show(given) {
    const view = stored.write(core.dump(board)) ? given : { ...given, ...core.refused(board) };
    if (view.forget_address && (location.search || location.hash)) history.replaceState(history.state, "", location.pathname);
    address = location.href;
    if (view.download) download(view.download);
    if (view.persist) stored.persist();
    const focused = document.activeElement;
    // Taking away a control that has the focus would make the browser lay the page out twice.
    if (view.answers && !view.sheet && !sheet.open) byId("headline").focus({ preventScroll: true });
    draw.regions(view.regions);
    if (view.regions.headline) byId("headline").dataset.verdict = view.verdict;
    const opened = showSheet(view.sheet);
    if (view.answers && !view.sheet) showAnswer();
    else if (!opened) keepFocus(focused);
    keepAwake(view.awake);
    if (view.unfinished) afterFrame(() => show(core.ask(board))); // the slow part follows the verdict
  }

  // The core may ask for the rest of itself, which few tables need.
  async function answer(call) {
    try {
      show(call());
    } catch (error) {
      if (error.name !== "Lacking") throw error;
      await bmref.load("data/phrases", "core/board-rest");
      data.phrases = bmref.data.phrases;
      if (board) core.supply(board, { phrases: data.phrases });
      show(call());
    }
  }

  function afterFrame(work) {
    requestAnimationFrame(() => setTimeout(work));
  }

  // Says whether it is another sheet than before.
  function showSheet(wanted) {
    const title = byId("sheet-title");
    if (!wanted) {
      if (sheet.open) sheet.close();
      return false;
    }
    const isAnother = !sheet.open || title.textContent !== wanted.title;
    if (isAnother) draw.parts(byId("sheet-body"), []);
    title.textContent = wanted.title;
    sheet.className = wanted.look;
    draw.parts(byId("sheet-body"), wanted.parts);
    if (!sheet.open) sheet.showModal();
    if (history.state !== "sheet") {
      history.replaceState("board", "");
      history.pushState("sheet", "");
    }
    if (isAnother) {
      sheet.scrollTop = 0;
      (sheet.querySelector("[autofocus]") ?? title).focus();
    }
    sheet.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    return isAnother;
  }

  // Back closes a sheet, for which the history has one entry more. With none open, Back goes on past that entry.
  function onBack({ state }) {
    if (state === "board") history.replaceState(null, "", address);
    if (sheet.open) play("close");
    else if (state === "board") history.back();
  }

  // A control that was drawn again hands the focus to the one in its place.
  function keepFocus(before) {
    if (before === document.activeElement && (sheet.open || !sheet.contains(before))) return;
    if (!sheet.open && byId("board").contains(document.activeElement)) return;
    const same = document.querySelector(`${sheet.open ? "#sheet" : "#board"} [data-tap="${before.dataset.tap}"]`);
    (same ?? byId(sheet.open ? "sheet-title" : "headline")).focus({ preventScroll: true });
  }

  // The answer goes to the top of the screen, unless it and the dungeon are both in sight already.
  function showAnswer() {
    const top = byId("board").getBoundingClientRect().top;
    const bottom = byId("dungeon").getBoundingClientRect().bottom;
    if (top < 0 || bottom > innerHeight - byId("dock").offsetHeight) byId("board").scrollIntoView();
    byId("headline").focus({ preventScroll: true });
  }

  function download({ name, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", { href, download: name }).click();
  }

  // The browser lets the lock go whenever the page is hidden, and may refuse it on a low battery.
  let wantsAwake = false;
  let wakeLock = null;
  async function keepAwake(wanted) {
    wantsAwake = wanted;
    if (wanted && !wakeLock && !document.hidden) {
      wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
      (await wakeLock)?.addEventListener("release", () => (wakeLock = null));
    } else if (!wanted && wakeLock) {
      (await wakeLock)?.release();
    }
  }

  // A tap on a table that another tab has changed meanwhile is not made.
  function play(tap, value = null) {
    const texts = stored.isStale() && stored.texts();
    answer(() => (texts ? core.follow(board, texts, true) : core.play(board, tap, value)));
  }

  // The second half of a double tap would land on whatever the first half put there.
  let lastTap = null;
  function isSecondHalf(event) {
    if (!event.detail) return false; // a key, not a finger
    const control = event.target.closest("[data-tap]");
    const before = lastTap;
    const isNear = before && Math.hypot(event.clientX - before.x, event.clientY - before.y) < DOUBLE_TAP_PIXELS;
    const isSoon = before && event.timeStamp - before.time < DOUBLE_TAP_MS;
    const repeats = control?.dataset.repeats && control.dataset.tap === before?.tap;
    if (isNear && isSoon && !repeats) return true;
    const changesPage = control?.matches("button") || event.target === sheet;
    lastTap = changesPage ? { x: event.clientX, y: event.clientY, time: event.timeStamp, tap: control?.dataset.tap } : null;
    return false;
  }

  function onClick(event) {
    if (isSecondHalf(event)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const control = event.target.closest("button[data-tap]");
    if (control) play(control.dataset.tap);
    else if (event.target === sheet) play("close");
    // On a slow phone the second half waits for the drawing, so the pause counts from there.
    if (lastTap) lastTap.time = performance.now();
  }

  // Windows tools may save text as UTF-16, and then mark it so.
  async function textOf(file) {
    if (file.size > LARGEST_FILE) return null;
    const bytes = new Uint8Array(await file.arrayBuffer());
    return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
  }

  async function onChange({ target }) {
    const { tap, live } = target.dataset;
    if (!tap || live) return;
    if (target.type === "file") {
      const text = await textOf(target.files[0]);
      target.value = "";
      play(tap, text);
    } else if (target.type === "checkbox") play(tap, target.checked);
    else play(tap, target.matches("select") ? target.selectedIndex : target.value);
  }

  function moveThroughPicks(event) {
    const stops = [...sheet.querySelectorAll("[type=search], .picks > button")];
    const place = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (place < 0) return;
    if (step) stops[place + step]?.focus();
    else if (event.key === "Enter" && place === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  // An address is read both ways, since a + that is typed into it may be a space or a plus.
  async function readAddress() {
    const readings = [location.search, location.search.replaceAll("+", "%2B")];
    const [name, packed] = location.hash.slice(1).split(/=(.*)/);
    const read = { readings: readings.map((text) => [...new URLSearchParams(text)]), fragment: name, shared: null };
    if (packed !== undefined) {
      await bmref.load("js/share");
      read.shared = await bmref.share.unpack(name, packed);
    }
    return read;
  }

  async function open() {
    const returning = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const read = await readAddress();
    await stored.ready;
    await answer(() => {
      board = core.load(data, stored.texts(), { ...read, returning });
      return core.view(board);
    });
  }

  draw.kinds.share = (part) => {
    const box = element("div", { class: "share" });
    bmref.load("js/share").then(() => bmref.share.fill(box, part.text));
    return box;
  };

  draw.kinds.persistence = ({ granted, refused }) => {
    const line = element("p", { class: "quiet" }, refused);
    navigator.storage?.persisted?.().then((isGranted) => isGranted && line.replaceChildren(granted));
    return line;
  };

  document.addEventListener("click", onClick, true);
  document.addEventListener("change", onChange);
  document.addEventListener("input", ({ target }) => target.dataset.live && play(target.dataset.tap, target.value));
  sheet.addEventListener("keydown", moveThroughPicks);
  sheet.addEventListener("cancel", () => play("close"));
  byId("board").addEventListener("keydown", ({ key }) => key === "Escape" && play("close"));
  addEventListener("popstate", onBack);
  addEventListener("hashchange", ({ newURL }) => newURL === location.href && location.hash !== "#main" && open());
  addEventListener("visibilitychange", () => keepAwake(wantsAwake));
  open().then(() => stored.watch((texts) => answer(() => core.follow(board, texts, false))));
})();
