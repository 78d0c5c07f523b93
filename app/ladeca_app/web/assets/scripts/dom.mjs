// Elements are built from properties, never from markup, so that a title can only ever be text.

export function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className, ...properties });
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const counted = (count, noun) => `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;

/** Whether a key press is meant for a text field. */
export const typing = (event) =>
  event.target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

/** Call `move(dx, dy)` with the distance from the start, until the pointer is let go. */
export function drag(start, move, end = () => {}) {
  const stop = new AbortController();
  const { signal } = stop;
  addEventListener("pointermove", (event) => move(event.clientX - start.clientX, event.clientY - start.clientY), {
    signal,
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => (stop.abort(), end()), { signal });
  }
}
