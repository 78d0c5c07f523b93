// The picture surface. It draws only what is in view, and knows nothing of Dash or of the server.
//
// A source is {count, pageSize, page(number): items or a promise of them, thumbnail(item): URL}, and may have
// a layout of its own.
// An item is {id, aspect, title, ...}.
import { clamp, drag, element, typing } from "../dom.mjs";
import { grid } from "./layouts.mjs";
import { Pages } from "./pages.mjs";
import { Scroller } from "./scroller.mjs";
import { makeHeading, makeTile } from "./tile.mjs";

const CONTROLS = "a, button, input, .by-keys"; // these take Enter and Space themselves
const AHEAD = 0.35; // of a screen, drawn above and below the view
const SLIP = 6; // pixels that a click may slip before it is a drag
const SETTLE_MS = 70; // while the scroll bar is dragged, what flies past is not fetched

export class Surface {
  #options;
  #scroller;
  #source = null;
  #pages;
  #cells;
  #size;
  #tiles = new Map();
  #cursor = 0;
  #drawnTop = 0;
  #settling;
  #headings;

  /**
   * options.label: what the pictures are, for screen readers.
   * options.layout, options.size: see layouts.mjs.
   * options.actions: [{name, run(item), label (gives it a button), keys, hint}].
   * options.click(item, event), options.point(item or undefined): the pointer or the cursor is on a picture.
   * options.state(item): attributes for its tile, such as {mark: "yes"}. Call `restyle` when they change.
   * options.pans: dragging moves the pictures, as it always does in a source's own layout.
   * options.signal: ends the surface.
   */
  constructor(host, options) {
    this.#options = { layout: grid, actions: [], click() {}, point() {}, state: () => ({}), ...options };
    this.#size = options.size;
    this.element = host.appendChild(element("div", "surface", { tabIndex: 0, role: "listbox", ariaLabel: options.label }));
    this.#scroller = new Scroller(this.element, () => this.#scrolled());
    this.#headings = this.#scroller.content.appendChild(element("div", "surface-headings"));
    this.#listen();
    this.#panOnDrag();
    const resizing = new ResizeObserver(() => this.#arrange());
    resizing.observe(this.element);
    options.signal?.addEventListener("abort", () => resizing.disconnect());
  }

  /** Show a source, with the picture at index `from` in the top row. If that is the `position`, the cursor stays too. */
  show(source, from) {
    this.#source = source;
    this.#pages = new Pages(source, () => this.#draw());
    if (from !== this.position || this.#cursor >= source.count) this.#cursor = Math.ceil(from ?? 0);
    this.#arrange(from ?? 0, from ? undefined : 0);
  }

  /** The index of the first picture in view. It has a fraction when that row is partly scrolled away. */
  get position() {
    return this.#cells ? (this.#scroller.top / this.#cells.height) * this.#cells.columns : 0;
  }

  set size(size) {
    this.#size = size;
    this.#arrange();
  }

  restyle() {
    for (const tile of this.#tiles.values()) this.#style(tile);
  }

  /** Move the cursor to the picture `step` places from the one with this id, and return it. */
  async step(id, step) {
    const index = this.#pages.indexOf(id);
    if (index < 0) return undefined;
    this.#moveCursor(index + step);
    return this.#pages.load(this.#cursor);
  }

  /** `middle` is the share of a wide layout that lies left of the middle of the view, or 0 for its usual start. */
  #arrange(from = this.position, middle = this.#middle) {
    const { clientWidth: width, clientHeight: height, style } = this.element;
    if (!this.#source || !width || !height) return;
    const layout = this.#source.layout ?? this.#options.layout;
    const cells = (this.#cells = layout({ count: this.#source.count, width, height, size: this.#size }));
    style.setProperty("--cell-width", `${cells.width}px`);
    style.setProperty("--cell-height", `${cells.height}px`);
    this.element.classList.toggle("small", cells.width < 96);
    this.#scroller.height = cells.total;
    this.element.classList.toggle("wide", cells.span > width + 1);
    this.#scroller.content.style.width = cells.span ? `${cells.span}px` : "";
    this.#headings.replaceChildren(...(cells.headings ?? []).map(makeHeading));
    this.element.scrollLeft = (middle || (cells.centred ? 0.5 : 0)) * (cells.span ?? 0) - width / 2;
    this.#scroller.scrollTo((from / cells.columns) * cells.height);
    this.#draw();
  }

  get #middle() {
    const { scrollLeft, clientWidth } = this.element;
    return this.#cells?.span && scrollLeft ? (scrollLeft + clientWidth / 2) / this.#cells.span : 0;
  }

  #scrolled() {
    const leap = Math.abs(this.#scroller.top - this.#drawnTop) > 3 * this.element.clientHeight;
    clearTimeout(this.#settling);
    if (leap) this.#settling = setTimeout(() => this.#draw(), SETTLE_MS);
    else this.#draw();
  }

  #draw() {
    if (!this.#cells) return;
    const { top, shift, content } = this.#scroller;
    const view = this.element.clientHeight;
    const { scrollLeft: left, clientWidth } = this.element;
    const wanted = this.#cells.within({ top: top - AHEAD * view, bottom: top + (1 + AHEAD) * view, left, right: left + clientWidth });
    const spare = this.#tiles;
    // While a renewed page is on its way its old pictures stay, so that a growing collection does not flicker.
    const before = new Map([...spare.values()].map((tile) => [tile.index, tile.item]));
    this.#tiles = new Map();
    for (const index of wanted) {
      const item = this.#pages.at(index) ?? before.get(index);
      if (!item || this.#tiles.has(item.id)) continue;
      const tile =
        spare.get(item.id) ?? content.appendChild(makeTile(item, this.#source.thumbnail(item), this.#options.actions));
      spare.delete(item.id);
      const [x, y] = this.#cells.place(index);
      Object.assign(tile, { item, index, ariaLabel: item.title, ariaPosInSet: index + 1, ariaSetSize: this.#cells.count });
      Object.assign(tile.style, { left: `${x}px`, top: `${y + shift}px` });
      this.#tiles.set(item.id, tile);
      this.#style(tile);
    }
    for (const tile of spare.values()) {
      tile.querySelector("img").removeAttribute("src"); // cancels the request if it is still waiting
      tile.remove();
    }
    this.#drawnTop = top;
    this.#pointAtCursor();
  }

  /** New pictures may have come under the cursor, and the caption must not go on naming the old one. */
  #pointAtCursor() {
    if (this.#cells?.count && this.element.matches(".by-keys:focus")) this.#options.point(this.#pages.at(this.#cursor));
  }

  #style(tile) {
    const current = tile.index === this.#cursor;
    const state = this.#options.state(tile.item);
    for (const [name, value] of Object.entries({ ...state, current })) {
      if (value) tile.dataset[name] = value;
      else delete tile.dataset[name];
    }
    tile.ariaDescription = state.says ?? null;
    if (current) this.element.setAttribute("aria-activedescendant", tile.id);
  }

  #moveCursor(index) {
    this.#cursor = clamp(index, 0, this.#cells.count - 1);
    const [x, y] = this.#cells.place(this.#cursor);
    this.element.scrollLeft = clamp(this.element.scrollLeft, x + this.#cells.width - this.element.clientWidth, x);
    const lowest = y + this.#cells.height - this.element.clientHeight;
    this.#scroller.scrollTo(clamp(this.#scroller.top, lowest, y));
    this.#draw();
    this.#options.point(this.#pages.at(this.#cursor));
  }

  #listen() {
    const { actions, click, point, signal } = this.#options;
    const tileOf = (event) => event.target.closest(".tile");
    let pointed; // keys act on the picture under the pointer, unless the arrow keys were used since it moved

    this.element.addEventListener("pointermove", (event) => {
      this.element.classList.remove("by-keys");
      if (pointed !== tileOf(event)) point((pointed = tileOf(event))?.item);
    });
    this.element.addEventListener("pointerleave", () => point((pointed = undefined)));
    this.element.addEventListener("focus", () => {
      if (this.element.matches(":focus-visible")) this.element.classList.add("by-keys");
      this.#pointAtCursor();
    });
    this.element.addEventListener("blur", () => this.element.matches(".by-keys") && point());
    this.element.addEventListener("click", (event) => {
      const tile = tileOf(event);
      if (!tile) return;
      this.#cursor = tile.index;
      this.element.focus({ preventScroll: true });
      this.element.classList.remove("by-keys");
      const action = actions.find(({ name }) => name === event.target.dataset.action);
      if (action) action.run(tile.item);
      else click(tile.item, event);
      this.restyle();
    });
    this.element.addEventListener("keydown", (event) => {
      const steps = this.#cells?.count ? this.#stepsFor(event.key) : undefined;
      if (steps === undefined) return;
      event.preventDefault();
      pointed = undefined;
      this.element.classList.add("by-keys");
      this.#moveCursor(this.#cursor + steps);
    });

    const act = (event) => {
      const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
      const action = actions.find(({ keys }) => keys?.includes(key));
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      const focused = event.target === this.element;
      const idle = !typing(event) && !event.target.matches(key === "Enter" || key === " " ? CONTROLS : ".by-keys");
      const pointerElsewhere = document.querySelector(".surface .tile:hover") && !this.element.matches(".by-keys");
      let item;
      if (pointed?.matches(":hover") && (focused || idle)) item = pointed.item;
      else if (focused && !pointerElsewhere && this.#cells?.count) item = this.#pages.at(this.#cursor);
      if (!item) return;
      event.preventDefault();
      action.run(item);
    };
    document.addEventListener("keydown", act, { signal });
  }

  #panOnDrag() {
    let dragged = false;
    this.element.addEventListener("pointerdown", (event) => {
      dragged = false;
      const onScrollBar = event.target === this.element && (event.offsetX >= this.element.clientWidth || event.offsetY >= this.element.clientHeight);
      if (event.pointerType !== "mouse" || event.button || onScrollBar || !(this.#options.pans || this.#source?.layout)) return;
      const [left, top] = [this.element.scrollLeft, this.#scroller.top];
      drag(event, (dx, dy) => {
        if (!(dragged ||= Math.hypot(dx, dy) > SLIP)) return;
        this.element.scrollLeft = left - dx;
        this.#scroller.scrollTo(top - dy);
        this.#draw();
      });
    });
    this.element.addEventListener("click", (event) => dragged && event.stopImmediatePropagation(), true);
  }

  #stepsFor(key) {
    const { columns, height, count } = this.#cells;
    const screen = columns * Math.max(1, Math.floor(this.element.clientHeight / height));
    return {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -screen,
      PageDown: screen,
      Home: -count,
      End: count,
    }[key];
  }
}
