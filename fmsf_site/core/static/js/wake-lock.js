// @ts-check
/**
 * Keeps the screen on. An iPhone grants a wake lock only during a tap, and every browser drops it
 * when the page is hidden, so the page asks for a tap for as long as it holds none.
 */

const button = /** @type {HTMLElement} */ (document.getElementById("stay-awake"));
const advice = /** @type {HTMLElement} */ (document.getElementById("cannot-stay-awake"));

/** @type {WakeLockSentinel | undefined} */
let lock;
const isHeld = () => lock?.released === false;

/** @param {Event} [cause] */
async function request(cause) {
  if (document.hidden || isHeld()) return;
  try {
    lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => {
      button.hidden = isHeld();
    });
    advice.hidden = true;
  } catch {
    // Plain HTTP has no wake locks, and a phone that is saving its battery refuses them.
    if (!navigator.wakeLock || cause?.type === "click") advice.hidden = false;
  }
  button.hidden = isHeld() || !navigator.wakeLock;
}

// Safari sends no click for a tap on plain text, hence `pointerup`.
for (const type of ["click", "pointerup", "keydown", "visibilitychange"]) {
  document.addEventListener(type, request);
}
request();
