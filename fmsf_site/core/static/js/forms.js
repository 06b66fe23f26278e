/**
 * A form is sent once, however often its button is tapped. If it cannot be sent, the page stays as
 * it is and says so, and the form gets an `unsent` event.
 *
 * The service worker sees a failed post, and keeps the page in place. Where it will not see the
 * form, as over plain HTTP, the page first makes sure that the site can be reached.
 */

import "./form-errors.js";
import { clearNotice, isReachable, showNotice } from "./no-signal.js";
import { hasWorker, isWorkerStarting } from "./offline/registration.js";

/** On a weak signal the first request may be lost, so the button comes back after a while. */
const RETRY_AFTER_MS = 8000;
const NOT_SENT = "No signal, so that was not sent. What you entered is still here. Try again when you have a signal.";
const NO_ANSWER = "No signal, so that probably did not go through. What you entered is still here. Try again when you have a signal.";

let latest = null;
let checked = null;
let timer;

export const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";

function release(form) {
  form.removeAttribute("aria-busy");
}

function giveBack(form, words) {
  clearTimeout(timer);
  release(form);
  showNotice(words);
  form.dispatchEvent(new Event("unsent", { bubbles: true }));
}

/** The worker leaves uploads alone, since a browser may stop it before a slow one has finished. */
function needsCheck(form, isPost) {
  const files = [...form.querySelectorAll("[type=file]")];
  const isUpload = files.some((field) => field.files.length);
  if (files.length) form.enctype = isUpload ? "multipart/form-data" : "application/x-www-form-urlencoded";
  if (isUpload) return true;
  if (isPost && hasWorker()) return false;
  return !navigator.onLine || !(hasWorker() || isWorkerStarting());
}

async function sendIfReachable(form, button) {
  form.setAttribute("aria-busy", "true");
  if (!(await isReachable())) return giveBack(form, NOT_SENT);
  release(form);
  if (!form.isConnected || (button && !button.isConnected)) {
    return giveBack(form, "The page changed just then, so that was not sent. Look, and try again.");
  }
  checked = form;
  form.requestSubmit(button);
  checked = null;
}

function awaitAnswer(form) {
  latest = form;
  form.setAttribute("aria-busy", "true");
  setTimeout(release, RETRY_AFTER_MS, form);
  clearTimeout(timer);
  // A download leaves the page in place too, and is no failure.
  timer = setTimeout(async () => {
    if (!(await isReachable())) showNotice("The site has not answered yet. What you entered is still here.");
  }, RETRY_AFTER_MS);
}

// Before htmx reads the form. The page may be older than the cookie, after signing in elsewhere.
addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field && csrfToken()) field.value = csrfToken();
}, { capture: true });

addEventListener("submit", (event) => {
  const form = event.target;
  const method = form.getAttribute("method");
  if (event.defaultPrevented || method === "dialog") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  clearNotice();
  if (form !== checked && needsCheck(form, method === "post")) {
    event.preventDefault();
    sendIfReachable(form, event.submitter);
  } else if (method === "post") awaitAnswer(form);
});

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  // Every tab is told, and it is news only to one that has just sent a form.
  if (latest && data.unsentFrom === location.href.split("#")[0]) giveBack(latest, NO_ANSWER);
});

// The back button may bring a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  latest = null;
  clearTimeout(timer);
  clearNotice();
  [...document.forms].forEach(release);
});
