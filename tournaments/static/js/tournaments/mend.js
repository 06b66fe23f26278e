/**
 * Makes a part of the page match a fresh copy by changing only what differs, so that the scroll
 * position, the focus, what was typed and every open explanation stay as they were.
 */

/** These are the reader's doing. */
const KEPT = ["open", "aria-busy"];

export function mend(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  mendAttributes(shown, fresh);
  mendChildren(shown, fresh);
}

function mendAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !KEPT.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

/** A node is known by its id, or else by its turn among the others of its kind. */
const kindOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;

function mendChildren(shown, fresh) {
  const spare = new Map();
  for (const node of shown.childNodes) {
    if (!spare.has(kindOf(node))) spare.set(kindOf(node), []);
    spare.get(kindOf(node)).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const twin = spare.get(kindOf(node))?.shift();
    if (twin) mend(twin, node);
    return twin ?? document.importNode(node, true);
  });
  [...spare.values()].flat().forEach((node) => node.remove());
  arrange(shown, wanted);
}

/** A node that is moved loses the focus, so the others are moved around the one that has it. */
function arrange(parent, wanted) {
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
