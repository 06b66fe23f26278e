/** When a request fails, htmx leaves the page as it was and says nothing. */

import { isolated } from "./bidi.js";
import { element } from "./dom.js";

const NO_ANSWER = "The site did not answer, so that probably did not go through. Try again.";

/** The second class is the admin's. */
const notice = element("p", { class: "notice error errornote", role: "alert" });

addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && notice.remove());
addEventListener("htmx:responseError", tell);
addEventListener("htmx:sendError", tell);

function tell({ detail: { xhr, target, requestConfig } }) {
  const cause = requestConfig.triggeringEvent;
  if (!cause) return; // A poll, which nobody is waiting for.
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  notice.textContent = (isExplained && isolated(xhr.responseText)) || NO_ANSWER;
  target.before(notice);
  if (cause.type !== "input") notice.scrollIntoView({ block: "nearest" });
}
