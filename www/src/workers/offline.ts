// The service worker, which keeps one whole release of the site for use without a network.
//
// The page itself comes from the network whenever there is one, and names its other files by the hash of
// their content, so files of two releases never mix.

import { downloadWasm } from "../download.ts";

declare const self: ServiceWorkerGlobalScope;
/** The addresses of this release's files, filled in by the build. */
declare const ASSETS: string[];
/** Those of them that are parts of the engine. */
declare const PARTS: string[];

const home = self.registration.scope;
const family = `mutarium ${home} `;
const release = family + ASSETS.join(" ");

async function keepRelease(): Promise<void> {
  const cache = await caches.open(release);
  // The visit may not have tried the parts, and a wrong answer that is kept here would stay for the whole release.
  await Promise.all(PARTS.map(async (part) => cache.put(part, new Response(await downloadWasm(part)))));
  await cache.addAll([new Request(home, { cache: "reload" }), ...ASSETS.filter((file) => !PARTS.includes(file))]);
  await self.skipWaiting();
}

async function dropOlderReleases(): Promise<void> {
  await self.clients.claim();
  const releases = (await caches.keys()).filter((name) => name.startsWith(family) && name !== release);
  // A tab that is still open may need the files of the release before this one.
  await Promise.all(releases.slice(0, -1).map((name) => caches.delete(name)));
}

async function page(request: Request): Promise<Response> {
  const fresh = await fetch(request.url, { cache: "no-cache" }).catch(() => Response.error());
  return fresh.ok ? fresh : ((await caches.match(home, { cacheName: release, ignoreVary: true })) ?? fresh);
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === home || address === `${home}index.html`) {
    event.respondWith(page(event.request));
  } else if (address.startsWith(`${home}assets/`)) {
    event.respondWith(asset(event.request));
  }
});
