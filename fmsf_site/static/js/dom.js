/** Building pages from data. Strings become text nodes, so a name can never become markup. */

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const shown = new WeakMap();

/**
 * Put these nodes in a region, unless it shows the same already: a button that is swapped
 * under a finger loses its tap. Focus goes back to the node with the same id.
 */
export function show(region, nodes) {
  const fresh = [nodes].flat().filter(Boolean);
  const markup = fresh.map((node) => node.outerHTML).join("");
  if (shown.get(region) === markup) return;
  shown.set(region, markup);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.replaceChildren(...fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
