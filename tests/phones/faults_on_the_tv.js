// The texts, bars and pictures of the TV's page that overlap another or reach out of their pane.
() => {
  const boxes = [];
  const note = (name, owner, { left, right, top, bottom, width, height }, leading) => {
    if (width) boxes.push({ name, owner, left, right, top: top + leading * height, bottom: bottom - leading * height });
  };
  const walker = document.createTreeWalker(document.getElementById("tv"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const range = document.createRange();
    range.selectNodeContents(node);
    if (node.data.trim()) for (const box of range.getClientRects()) note(node.data, node, box, 0.15);
  }
  for (const each of document.querySelectorAll("#tv meter, #tv img")) note(each.tagName, each, each.getBoundingClientRect(), 0);
  const isCut = (box) => {
    const pane = box.owner.parentElement.closest("#tv_party, #side, #tv").getBoundingClientRect();
    return box.left < pane.left - 1 || box.right > pane.right + 1 || box.top < pane.top - 1 || box.bottom > pane.bottom + 1;
  };
  const meet = (a, b) =>
    a.owner !== b.owner && a.left + 1 < b.right && b.left + 1 < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter((a) => isCut(a) || boxes.some((b) => meet(a, b))).map((box) => box.name);
}
