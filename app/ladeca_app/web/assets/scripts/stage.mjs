// A sheet to pan and zoom. What lies on it is placed in CSS by --across and --down, the pixels to a unit of the sheet,
// so that lettering and lines stay sharp and keep their own size.
import { button, clamp, drag, element } from "./dom.mjs";

export const WHOLE = { zoom: 1, x: 0.5, y: 0.5 }; // x and y: the point in the middle of the view, as shares of the sheet
const MARGIN = 10;
const LARGEST_UNIT = 230; // at which the whole sheet is shown
const CLOSEST_UNIT = 640;
const LEGIBLE_UNIT = 54; // below it, lettering gives way to the pictures
const STEP = 1.4;
const PRESS = 5; // pixels that a click may slip

export class Stage {
  #options;
  #size = [1, 1];
  #view = WHOLE;
  #slipped = false;

  /**
   * options.label: what it shows, for screen readers.
   * options.stretch: how much wider than high a unit may become, to fill the view.
   * options.grab(event): may return {move(dx, dy), end()} to drag something other than the sheet.
   * options.moved(view): the user has panned or zoomed.
   */
  constructor(host, options) {
    this.#options = { stretch: 1, grab() {}, moved() {}, ...options };
    this.element = host.appendChild(element("div", "stage", { tabIndex: 0, role: "group", ariaLabel: options.label }));
    this.sheet = this.element.appendChild(element("div", "stage-sheet"));
    const tools = this.element.appendChild(element("div", "stage-tools"));
    tools.append(
      button("Zoom in", () => this.#zoomBy(STEP), { symbol: "plus", square: true }),
      button("Zoom out", () => this.#zoomBy(1 / STEP), { symbol: "minus", square: true }),
      button("Show the whole", () => this.#zoomBy(0), { symbol: "whole", square: true }),
    );
    this.#listen();
    const resizing = new ResizeObserver(() => this.#place());
    resizing.observe(this.element);
    options.signal?.addEventListener("abort", () => resizing.disconnect());
  }

  /** The sheet's width and height, in units. */
  set size(size) {
    this.#size = size;
    this.#place();
  }

  set view(view) {
    this.#view = view;
    this.#place();
  }

  /** Pixels to a unit, across and down. */
  get unit() {
    const [across, down] = [this.element.clientWidth, this.element.clientHeight].map((room, axis) =>
      clamp((room - 2 * MARGIN) / this.#size[axis], 1, LARGEST_UNIT),
    );
    const { stretch } = this.#options;
    return [Math.min(across, down * stretch), Math.min(down, across * 1.15)].map((unit) => unit * this.#view.zoom);
  }

  /** Bring a point of the sheet, in units, to the middle of the view. */
  centre(x, y) {
    this.#move({ ...this.#view, x: x / this.#size[0], y: y / this.#size[1] });
  }

  get #extent() {
    return this.unit.map((unit, axis) => unit * this.#size[axis]);
  }

  #place() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    const [[across, down], [width, height]] = [this.unit, this.#extent];
    const within = (share, extent, room) => {
      const edge = Math.min(0.5, (room / 2 - MARGIN) / extent);
      return clamp(share, edge, 1 - edge);
    };
    const [x, y] = [within(this.#view.x, width, clientWidth), within(this.#view.y, height, clientHeight)];
    this.#view = { ...this.#view, x, y };
    const { style } = this.sheet;
    style.setProperty("--across", `${across}px`);
    style.setProperty("--down", `${down}px`);
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
    style.translate = `${Math.round(clientWidth / 2 - x * width)}px ${Math.round(clientHeight / 2 - y * height)}px`;
    this.element.classList.toggle("zoomed", this.#view.zoom > 1);
    this.element.classList.toggle("far", down < LEGIBLE_UNIT);
  }

  #move(view) {
    this.view = view;
    this.#options.moved(this.#view);
  }

  #panFrom(view, dx, dy) {
    const [width, height] = this.#extent;
    this.#move({ ...view, x: view.x - dx / width, y: view.y - dy / height });
  }

  #zoomBy(factor, event) {
    const { zoom: before, x, y } = this.#view;
    const zoom = clamp(before * factor, 1, Math.max(1, (before * CLOSEST_UNIT) / this.unit[1]));
    const box = this.element.getBoundingClientRect();
    const [dx, dy] = event ? [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2] : [0, 0];
    const [[width, height], gain] = [this.#extent, 1 - before / zoom];
    this.#move({ zoom, x: x + (dx / width) * gain, y: y + (dy / height) * gain });
  }

  #listen() {
    const wheel = (event) => {
      event.preventDefault();
      this.#zoomBy(Math.exp(-clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120) / 400), event);
    };
    this.element.addEventListener("wheel", wheel, { passive: false });
    this.element.addEventListener("pointerdown", (event) => {
      this.#slipped = false;
      if (event.button === 2 || event.target.closest(".stage-tools")) return;
      const from = this.#view;
      const held = this.#options.grab(event) ?? { move: (dx, dy) => this.#panFrom(from, dx, dy) };
      const move = (dx, dy) => (this.#slipped ||= Math.hypot(dx, dy) > PRESS) && held.move(dx, dy);
      drag(event, move, () => this.#slipped && held.end?.());
    });
    // The click that ends a drag chooses nothing. One from the keyboard has no detail.
    this.element.addEventListener("click", (event) => this.#slipped && event.detail && event.stopPropagation(), true);
    this.element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
      const shift = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
      if (factor !== undefined) this.#zoomBy(factor);
      else if (shift) this.#panFrom(this.#view, ...shift);
      else return;
      event.stopPropagation();
    });
  }
}
