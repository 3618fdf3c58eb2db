// The service worker, which keeps the site for use offline. The build puts FILES before this:
// each path, with a hash if it is large enough to be found half uploaded.
//
// What is under files/ is named by its content, so it never changes. The rest is asked for anew,
// so a visit gets the latest build. The one before is kept until no tab shows it any more.
/* global FILES */

const CACHE = `guesstree ${registration.scope}`;
const PATIENCE = 2000; // milliseconds, after which a poor connection counts as none

const absolute = (path) => new URL(path, registration.scope).href;
const isFixed = (url) => url.startsWith(absolute("files/"));
const HASHES = new Map(Object.entries(FILES).map(([path, hash]) => [absolute(path), hash]));

/** The start page comes last, so the one that is kept always has all its files. */
async function keepBuild() {
  const [cache, urls] = [await caches.open(CACHE), [...HASHES.keys()]];
  const keep = (url) =>
    cache.add(new Request(url, { cache: "no-cache", integrity: HASHES.get(url) }));
  await Promise.all(urls.filter(isFixed).map(async (url) => (await cache.match(url)) ?? keep(url)));
  await Promise.all(urls.filter((url) => !isFixed(url)).map(keep));
}

/** Unless a still newer build is on its way, whose files this one does not know. */
async function forgetOlderBuilds() {
  const cache = await caches.open(CACHE);
  const others = (await cache.keys()).filter(({ url }) => !HASHES.has(url));
  if (!registration.installing && !registration.waiting)
    await Promise.all(others.map((request) => cache.delete(request)));
  await clients.claim();
}

async function respond(request, url) {
  const kept = await caches.match(url, { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (isFixed(url)) return kept;
  const fresh = fetch(url, { cache: "no-cache" }).catch(() => kept);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  const response = await Promise.race([fresh, late]);
  return response.ok && !response.redirected ? response : kept;
}

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(forgetOlderBuilds()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/index\.html$/, "");
  if (isFixed(url) || HASHES.has(url)) event.respondWith(respond(event.request, url));
});
