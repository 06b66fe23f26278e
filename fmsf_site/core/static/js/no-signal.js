// @ts-check
/** Asks whether the site can be reached, and says so over the page when it cannot. */

const PATIENCE_MS = 6000;
const BAD_GATEWAY = 502;

const notice = document.createElement("p");
notice.id = "no-answer";
notice.className = "notice error";
notice.setAttribute("role", "alert");
notice.addEventListener("click", clearNotice);

/** It asks for this very file, which costs the site no query. */
export async function isReachable() {
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal });
    return answer.status < BAD_GATEWAY;
  } catch {
    return false;
  }
}

/**
 * The notice stays outside the parts of a page that redraw themselves.
 * @param {string} words
 */
export function showNotice(words) {
  notice.textContent = words;
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

export function clearNotice() {
  notice.remove();
}

addEventListener("close", clearNotice, { capture: true });
