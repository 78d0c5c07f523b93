// Confirming members a screenful at a time. One button marks those in view, and then turns to the next screen.

const SLACK = 6; // pixels: a cell has about this much room around its picture

/**
 * open(item): whether she has yet to judge it. confirm(items) marks them.
 * Returns a function to call when marks have changed.
 */
export function confirming(button, surface, { open, confirm }) {
  const pane = surface.element;

  /** The tiles that can be seen whole: she must not vouch for what she has not seen. */
  function inView() {
    const { top, bottom } = pane.getBoundingClientRect();
    return [...pane.querySelectorAll(".tile")].filter((tile) => {
      const cell = tile.getBoundingClientRect();
      return cell.top >= top - SLACK && cell.bottom <= bottom + SLACK;
    });
  }
  const waiting = () => inView().map((tile) => tile.item).filter(open);
  const atEnd = () => pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;

  function show() {
    const count = waiting().length;
    button.textContent = count ? `Confirm these ${count}` : "Next screenful";
    button.title = count ? "Mark the pictures in view as belonging, except those that you have marked (C)" : "C";
    button.disabled = !count && atEnd();
  }

  button.addEventListener("click", () => {
    const items = waiting();
    if (items.length) return confirm(items);
    const ends = inView().map((tile) => tile.getBoundingClientRect().bottom - pane.getBoundingClientRect().top);
    pane.scrollBy(0, ends.length ? Math.max(...ends) : pane.clientHeight / 2);
  });
  pane.addEventListener("scroll", show);
  new MutationObserver(show).observe(pane, { subtree: true, childList: true, attributeFilter: ["style"] });
  return show;
}
