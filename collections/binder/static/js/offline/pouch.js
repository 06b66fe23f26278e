/**
 * Codes kept on the phone. In IndexedDB, which pages and the service worker can both reach.
 *
 * An entry has its `text` and the time `at` which it was entered. Once the site has answered, it
 * also has `won`, or `refused`, or a reason to wait and the time to `retryAt`.
 *
 * This is also part of the service worker, which is no module, so it sets `pouch` and exports nothing.
 */

const STORE = "codes";

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("pouch");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "text" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inTransaction(mode, work) {
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
    database.close();
  });
}

async function entries() {
  const all = await inTransaction("readonly", (store) => store.getAll());
  return all.sort((a, b) => a.at - b.at);
}

/** A code that is entered again keeps its first time, which may be what keeps it valid. */
function keep(text, at = Date.now()) {
  return inTransaction("readwrite", (store) => {
    store.get(text).onsuccess = ({ target }) => store.put({ text, at: target.result?.at ?? at });
  });
}

function replace(text, successors = []) {
  return inTransaction("readwrite", (store) => {
    store.delete(text);
    successors.forEach((entry) => store.put(entry));
  });
}

globalThis.pouch = { entries, keep, replace };
