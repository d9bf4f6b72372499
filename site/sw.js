// The build puts VERSION and FILES above this line.
// Caches are shared by a whole host, so each site names its own by its path.
const PREFIX = `bmref ${registration.scope} `;
const CACHE = PREFIX + VERSION;
const AT_ONCE = 24;
const PATIENCE = 2000;

async function save() {
  const cache = await caches.open(CACHE);
  for (let at = 0; at < FILES.length; at += AT_ONCE) {
    await cache.addAll(FILES.slice(at, at + AT_ONCE).map((file) => new Request(file, { cache: "no-cache" })));
  }
  await skipWaiting();
}

async function dropOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

// The network first, so that a rebuilt site shows at once. On a weak signal, stop waiting for it for a while.
let slowUntil = 0;
async function answer(request) {
  const url = new URL(request.url);
  const cache = await caches.open(CACHE);
  const saved = await cache.match(url.pathname.replace(/\/$/, "/index.html"));
  if (saved && Date.now() < slowUntil) return saved;
  try {
    const signal = saved ? AbortSignal.timeout(PATIENCE) : undefined;
    const fresh = await fetch(url, { cache: "no-cache", redirect: request.redirect, signal });
    if (!saved || fresh.type === "opaqueredirect") return fresh;
    // Read it whole, so that a stalled download falls back too.
    return fresh.status >= 500 ? saved : new Response(await fresh.blob(), fresh);
  } catch (error) {
    if (error.name === "TimeoutError") slowUntil = Date.now() + 60000;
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
