// Saves the site for use offline. The build puts VERSION and FILES above this line.
/* global VERSION, FILES */
// Caches are shared by a whole host, so each site names its own by its path.
const PREFIX = `bmref ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const AT_ONCE = 24;
const PATIENCE = 2000;
const SLOW_FOR = 60000;

// A script's folder is named by its build, so a script never changes.
function isScript(file) {
  return new URL(file, registration.scope).href.startsWith(`${registration.scope}scripts/`);
}

// Some hosts redirect guide.html to guide. A browser refuses a redirected answer as a page, so save a plain copy.
async function saveFile(cache, file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} could not be saved`);
  await cache.put(file, new Response(await response.blob(), response));
}

// A browser may cut a slow save short. The next try fetches only what is still missing.
async function saveMissing(cache, files) {
  const saved = new Set((await cache.keys()).map((request) => request.url));
  const missing = files.filter((file) => !saved.has(new URL(file, registration.scope).href));
  for (let at = 0; at < missing.length; at += AT_ONCE) {
    await Promise.all(missing.slice(at, at + AT_ONCE).map((file) => saveFile(cache, file)));
  }
}

// The site's path without its last slash is beyond this worker's reach. Asking for it once makes the browser
// remember the host's permanent redirect to the path with the slash, which it then follows offline.
async function learnBarePath() {
  if (new URL(registration.scope).pathname === "/") return;
  await fetch(registration.scope.slice(0, -1)).catch(() => {});
}

// The scripts come last. If the site was rebuilt meanwhile they are gone, so no mix of two builds is kept.
async function save() {
  const cache = await caches.open(CACHE);
  await saveMissing(cache, FILES.filter((file) => !isScript(file)));
  await saveMissing(cache, FILES.filter(isScript));
  await learnBarePath();
  await skipWaiting();
}

async function dropOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

// A page may be asked for with or without its .html.
async function savedCopy(cache, path) {
  if (path.endsWith("/")) return cache.match(`${path}index.html`);
  return (await cache.match(path)) ?? cache.match(`${path}.html`);
}

// The network first, so that a rebuilt site shows at once. On a weak signal, stop waiting for it for a while.
let slowUntil = 0;
async function answer(request) {
  const url = new URL(request.url);
  const cache = await caches.open(CACHE);
  const saved = await savedCopy(cache, url.pathname);
  if (saved && (isScript(url) || Date.now() < slowUntil)) return saved;
  const signal = saved ? AbortSignal.timeout(PATIENCE) : undefined;
  try {
    const fresh = await fetch(url, { cache: "no-cache", redirect: request.redirect, signal });
    if (!saved || fresh.type === "opaqueredirect") return fresh;
    // Read it whole, so that a stalled download falls back too.
    return fresh.ok ? new Response(await fresh.blob(), fresh) : saved;
  } catch {
    // Browsers give the error different names, so ask the signal whether time ran out.
    if (signal?.aborted) slowUntil = Date.now() + SLOW_FOR;
    if (saved) return saved;
    const lost = await cache.match("404.html");
    return lost ? new Response(lost.body, { status: 404, headers: lost.headers }) : Response.error();
  }
}

addEventListener("install", (event) => event.waitUntil(save()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
