/**
 * The service worker. Where the site cannot be reached it shows the offline page instead.
 *
 * Firefox before 147 cannot run a module here, so the site sends this in one script with pouch.js.
 */

/** A weak signal seldom fails. It hangs, so the pages that take codes do not wait for long. */
const PAGE_PATIENCE_MS = 5000;
const CODE_PATIENCE_MS = 8000;
const TAKES_CODES = /^\/(redeem\/|r\/[^/]*\/?)?$/i;
/** These load only scripts that are stored, so the stored ones fit them even after an upgrade. */
const OPENS_FROM_STORE = /^\/(redeem\/|r\/|offline\/|binder\/new\/)/i;
const BOOTH = /^\/booth\/[^/]+\/$/;
const BAD_GATEWAY = 502;

function serve({ version, offlinePage, boothPage, policy, shell }) {
  const stored = (path) => caches.match(path, { cacheName: version, ignoreVary: true });

  async function storeShell() {
    await (await caches.open(version)).addAll([new Request(offlinePage, { cache: "no-cache" }), ...shell]);
    await skipWaiting();
  }

  async function dropOlderShells() {
    const older = (await caches.keys()).filter((name) => name !== version);
    await Promise.all(older.map((name) => caches.delete(name)));
    await clients.claim();
  }

  async function sendOrKeep(request) {
    const [at, form] = [Date.now(), request.clone()];
    try {
      return await reach(request, CODE_PATIENCE_MS);
    } catch {
      // It may have arrived after all. Sending it again does no harm.
      const code = (await form.formData()).get("code")?.trim();
      if (code) await pouch.keep(code, at);
      return Response.redirect(offlinePage, 303);
    }
  }

  async function shellFile({ request, clientId }, path) {
    const page = await clients.get(clientId);
    const pagePath = page ? new URL(page.url).pathname : "";
    if (!OPENS_FROM_STORE.test(pagePath) && !BOOTH.test(pagePath)) return reach(request).catch(() => stored(path));
    return (await stored(path)) ?? fetch(request);
  }

  function answer(event) {
    const { request } = event;
    const { origin, pathname } = new URL(request.url);
    const takesCodes = TAKES_CODES.test(pathname);
    if (origin !== location.origin) return null;
    // Chromium drops a closing page's beacon about one time in three, if the worker leaves it unanswered.
    if (request.keepalive) return fetch(request);
    if (request.method === "HEAD") return null; // A page is asking whether there is a signal.
    if (pathname === offlinePage) return stored(pathname).then((response) => response ?? fetch(request));
    if (shell.includes(pathname)) return shellFile(event, pathname);
    if (request.mode !== "navigate") return null;
    if (request.method === "GET") {
      if (pathname.startsWith("/admin/")) return null;
      if (BOOTH.test(pathname)) {
        const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
        return reach(request, PAGE_PATIENCE_MS).catch(() => new Response(boothPage, { headers }));
      }
      const instead = () => (pathname === "/" ? Response.redirect(offlinePage) : stored(offlinePage));
      return reach(request, takesCodes && PAGE_PATIENCE_MS).catch((failure) => (!takesCodes && isOwnRefusal(failure) ? failure : instead()));
    }
    // Only the site's own forms: another site must not slip a code into the pouch, or post as this one.
    if (!request.referrer.startsWith(`${origin}/`)) return null;
    if (request.headers.get("Content-Type")?.startsWith("multipart/")) return null;
    return takesCodes ? sendOrKeep(request) : sendOrStay(request);
  }

  addEventListener("install", (event) => event.waitUntil(storeShell()));
  addEventListener("activate", (event) => event.waitUntil(dropOlderShells()));
  addEventListener("fetch", (event) => {
    const response = answer(event);
    if (response) event.respondWith(response);
  });
}

/** A browser that is answered 204 stays on its page, with all that was typed there. */
async function sendOrStay(request) {
  const response = await fetch(request).catch(() => null);
  // The site's own 503 has this header, and says more than a proxy's.
  if (response && (response.status < BAD_GATEWAY || response.headers.has("Retry-After"))) return response;
  const pages = await clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) page.postMessage({ unsentFrom: request.referrer });
  return new Response(null, { status: 204 });
}

/** The site's own 503 page says why, and "No signal" would be untrue. */
function isOwnRefusal(failure) {
  return failure?.headers?.has("Retry-After") && failure.headers.get("Content-Type")?.startsWith("text/html");
}

function reach(request, patience) {
  return new Promise((resolve, reject) => {
    if (patience) setTimeout(reject, patience);
    fetch(request).then((response) => (response.status < BAD_GATEWAY ? resolve : reject)(response), reject);
  });
}
