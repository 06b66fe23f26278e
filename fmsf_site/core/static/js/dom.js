/** Building pages from data. Strings become text nodes, so a name can never become markup. */

import { isolated } from "./bidi.js";

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  const isolate = (child) => (typeof child === "string" && !attributes.dir ? isolated(child) : child);
  node.append(...children.flat().filter(Boolean).map(isolate));
  return node;
}

/** Words that only a screen reader gets. */
export const unseen = (words) => element("span", { class: "unseen" }, words);

const markupOf = new WeakMap();

/**
 * Put these nodes in a region, but keep each one that it shows already: a button that is swapped
 * under a finger loses its tap, and a screen reader reads it out again. Focus goes back to the
 * node with the same id.
 */
export function show(region, nodes) {
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  const fresh = [nodes].flat().filter(Boolean);
  const stale = [...region.childNodes];
  fresh.forEach((node, place) => {
    markupOf.set(node, node.outerHTML);
    if (!stale[place]) region.append(node);
    else if (markupOf.get(stale[place]) !== markupOf.get(node)) stale[place].replaceWith(node);
  });
  stale.slice(fresh.length).forEach((node) => node.remove());
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
