// Changes the figure on the page into a new one. Most keystrokes change little of it, so this saves
// laying it all out again, and whatever the reader has scrolled stays where it is.

/** The parts that the figure on the page has had unpacked. Opening them as text saves parsing them twice. */
const PACKED_PARTS = /<script type="text\/html" data-(?:part|reel="line")>(.*?)<\/script>/gs;

/**
 * @param {HTMLElement} stage
 * @param {string} html The renderer's own markup, in which the reader's text is already escaped.
 */
function patchFigure(stage, html) {
  const wanted = document.createElement("div");
  wanted.innerHTML = html.replace(PACKED_PARTS, "$1");
  patchChildren(stage, wanted);
}

/**
 * @param {Element} parent
 * @param {ParentNode} wanted
 */
function patchChildren(parent, wanted) {
  let [node, model] = [parent.firstChild, wanted.firstChild];
  while (node || model) {
    const [next, nextModel] = [node?.nextSibling ?? null, model?.nextSibling ?? null];
    if (node && model) patch(node, model);
    else if (model) parent.append(model);
    else node?.remove();
    [node, model] = [next, nextModel];
  }
}

/**
 * @param {ChildNode} node
 * @param {ChildNode} wanted
 */
function patch(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (!(node instanceof Element && wanted instanceof Element && node.tagName === wanted.tagName)) {
    return node.replaceWith(wanted);
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name) ?? "";
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node instanceof HTMLTableSectionElement) alignRows(node, wanted);
  if (node instanceof SVGGElement && haveShifted(node, wanted)) node.replaceWith(wanted);
  else patchChildren(node, wanted);
}

/**
 * A statement's rows come or go in the middle of a table. Adding or removing them there leaves each
 * later row facing its own new self, with little but its number to change.
 * @param {Element} body
 * @param {Element} wanted
 */
function alignRows(body, wanted) {
  const [rows, wantedRows] = [[...body.children], [...wanted.children]];
  const surplus = rows.length - wantedRows.length;
  const first = rows.findIndex((row, at) => row.textContent !== wantedRows[at]?.textContent);
  if (first < 0) return;
  if (surplus > 0) rows.slice(first, first + surplus).forEach((row) => row.remove());
  else rows[first].before(...wantedRows.slice(first, first - surplus).map((row) => row.cloneNode(true)));
}

/**
 * When most shapes of a group differ, they are quicker to replace than to change one by one.
 * @param {Element} group
 * @param {Element} wanted
 */
function haveShifted(group, wanted) {
  const [shapes, wantedShapes] = [[...group.children], [...wanted.children]];
  return shapes.filter((shape, at) => shape.isEqualNode(wantedShapes[at])).length < shapes.length / 2;
}
