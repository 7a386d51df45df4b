// What on this page is too small, sticks out sideways, or lies over other text.
() => {
  const faults = new Set();
  const texts = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.add("the page scrolls sideways");

  /** The part of a box that its ancestors let show. */
  function showing({ left, top, right, bottom }, element) {
    // Nothing outside an open pop-up clips it.
    const outside = element.closest(":popover-open")?.parentElement ?? document.body;
    for (let at = element; at !== outside; at = at.parentElement) {
      const { overflowX, clipPath, textOverflow } = getComputedStyle(at);
      if (clipPath === "inset(50%)") return null;
      if (overflowX === "visible") continue;
      const box = at.getBoundingClientRect();
      const isCut = textOverflow !== "ellipsis" && (right > box.right + 1 || left < box.left - 1);
      if (isCut) faults.add(`cut off: ${element.textContent.trim().slice(0, 30)}`);
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    }
    return right > left && bottom > top ? { left, top, right, bottom } : null;
  }

  const walker = document.createTreeWalker(document.querySelector(":popover-open") ?? document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: element, data } = walker.currentNode;
    if (!data.trim() || !element.checkVisibility({ visibilityProperty: true }) || element.closest("textarea, select, svg")) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    for (const { left, top, right, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = showing({ left, right, top: top + size / 3, bottom: bottom - size / 3 }, element);
      if (!box) continue;
      const words = data.trim().slice(0, 30);
      if (size < 13.99) faults.add(`${size.toFixed(1)} px: ${words}`);
      if (box.right > page.clientWidth + 1 || box.left < -1) faults.add(`off the screen: ${words}`);
      // These stay in reach while a long summary or list scrolls under them.
      if (element.closest("#move-form:has(#continue), .stays")) continue;
      const meets = (one) => Math.min(one.right, box.right) - Math.max(one.left, box.left) > 1 && one.top < box.bottom && box.top < one.bottom;
      const other = texts.find((one) => one.element !== element && meets(one));
      if (other) faults.add(`${words} lies over ${other.words}`);
      texts.push({ ...box, words, element });
    }
  }
  return [...faults];
}
