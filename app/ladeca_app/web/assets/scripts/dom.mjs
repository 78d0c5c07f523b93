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

/** An element with children. Those that are empty or false are left out. */
export function holding(tag, className, ...children) {
  const parent = element(tag, className);
  parent.append(...children.flat().filter(Boolean));
  return parent;
}

/** Set custom properties, such as {x: 1} for --x. */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(`--${name}`, value ?? "");
  return target;
}

/** As parts.button makes them. `action` is a function or a link. A square one shows its symbol alone. */
export function button(label, action, { symbol, square, look = "quiet", ...properties } = {}) {
  const [tag, does] = typeof action === "string" ? ["a", { href: action }] : ["button", { onclick: action }];
  const named = square ? { title: label, ariaLabel: label } : {};
  const made = element(tag, `button ${look}${square ? " square" : ""}`, { ...does, ...named, ...properties });
  if (symbol) made.append(element("span", `icon icon-${symbol}`));
  if (!square) made.append(label);
  return made;
}
