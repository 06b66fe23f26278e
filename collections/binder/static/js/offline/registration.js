// @ts-check
/** Installs the service worker. Browsers allow one only over HTTPS, and on the site's own machine. */

/** @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let isRegistering = Boolean(workers);

/** Whether the next page that is asked for will come through the worker. */
export const hasWorker = () => Boolean(workers?.controller ?? registration?.active);

/** Whether that is about to be so, as in the first moments of a first visit. */
export const isWorkerStarting = () =>
  isRegistering || Boolean(registration?.installing ?? registration?.waiting);

workers
  ?.register("/service-worker.js")
  .catch(() => undefined) // Private windows may refuse it.
  .then((registered) => {
    registration = registered;
    isRegistering = false;
  });
