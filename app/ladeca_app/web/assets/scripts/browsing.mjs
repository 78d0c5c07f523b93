// What the app's surfaces have in common: a size control, a caption, and stepping from picture to picture in a dialog.
import { clamp, element, typing } from "./dom.mjs";
import { openedDialog } from "./dialogs.mjs";
import { openDialog } from "./navigation.mjs";

const SMALLEST = 56;
const LARGEST = 480;
const STEP = 1.2;

let origin; // the surface from which the dialog was opened

/** Open a dialog about one picture. Its arrows then walk through `surface`. */
export function inspect(surface, dialog, item, more = {}) {
  origin = surface;
  openDialog(dialog, { id: item.id, ...more });
}

addEventListener("click", async (event) => {
  const step = event.target.closest("[data-step]")?.dataset.step;
  if (!step || !origin?.element.isConnected) return;
  const [dialog, query] = location.hash.slice(1).split("?");
  const pairs = new URLSearchParams(query);
  const next = await origin.step(pairs.get("id"), Number(step));
  if (!next) return;
  pairs.set("id", next.id);
  openDialog(dialog, pairs, { replace: true });
});

/** The surface that a dialog's arrows walk through when the dialog came straight from the address. */
export function offerSteps(surface) {
  origin = surface;
}

/** A slider in `host` that sizes the surfaces, as do + and - and Ctrl with the wheel. The size is remembered. */
export function sizeControl(host, surfaces, { name, initial, signal }) {
  const key = `ladeca/size/${name}`;
  const range = { type: "range", min: Math.log(SMALLEST), max: Math.log(LARGEST), step: 0.01 };
  const slider = host.appendChild(element("input", "size", { ...range, ariaLabel: "Size of the pictures" }));
  slider.title = "Size of the pictures (+ and −)";
  let size;
  const resize = (wanted) => {
    size = clamp(wanted, SMALLEST, LARGEST);
    slider.value = Math.log(size);
    localStorage.setItem(key, size);
    for (const surface of surfaces) surface.size = size;
  };
  resize(Number(localStorage.getItem(key)) || initial);

  slider.addEventListener("input", () => resize(Math.exp(slider.valueAsNumber)));
  const pressed = (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[event.key];
    if (factor && !typing(event) && !openedDialog() && !event.ctrlKey && !event.metaKey) resize(size * factor);
  };
  addEventListener("keydown", pressed, { signal });
  const pinched = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    resize(size * Math.exp(-clamp(event.deltaY, -20, 20) / 120));
  };
  for (const surface of surfaces) surface.element.addEventListener("wheel", pinched, { passive: false });
}

/** Returns a function that names a picture in `host`. Between pictures, it shows the hint. */
export function caption(host, hint) {
  const [title, byline] = [element("span", "caption-title"), element("span", "caption-byline")];
  host.append(title, byline);
  const show = (item) => {
    title.textContent = item?.title ?? "";
    byline.textContent = item ? [item.byline, item.credit].filter(Boolean).join(" · ") : hint;
  };
  show();
  return show;
}
