// The service worker, which keeps the site for use offline. The build puts FILES before this.
//
// What is under files/ is named by its content, so it never changes. The rest is asked for anew,
// so a visit gets the latest build. The one before is kept until no tab shows it any more.
/* global FILES */

const CACHE = `guesstree ${registration.scope}`;
const PATIENCE = 2000; // milliseconds, after which a poor connection counts as none

const absolute = (path) => new URL(path, registration.scope).href;
const isFixed = (url) => url.startsWith(absolute("files/"));

/** The start page comes last, so the one that is kept always has all its files. */
async function keepBuild() {
  const [cache, urls] = [await caches.open(CACHE), FILES.map(absolute)];
  const keep = (url, from) => cache.add(new Request(url, { cache: from }));
  const fixed = async (url) => (await cache.match(url)) ?? keep(url, "force-cache");
  await Promise.all(urls.filter(isFixed).map(fixed));
  await Promise.all(urls.filter((url) => !isFixed(url)).map((url) => keep(url, "no-cache")));
}

async function forgetOlderBuilds() {
  const [cache, urls] = [await caches.open(CACHE), FILES.map(absolute)];
  for (const { url } of await cache.keys()) if (!urls.includes(url)) await cache.delete(url);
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
  const isOurs = isFixed(url) || FILES.some((path) => absolute(path) === url);
  if (isOurs) event.respondWith(respond(event.request, url));
});
