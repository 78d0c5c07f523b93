import { clamp, element } from "../dom.mjs";

const TALLEST_ELEMENT = 8_000_000; // Firefox gives up at about 17 million pixels, less when zoomed in
const WHEEL_LINE = 32;

/** Native scrolling over content of any height. Past the browsers' limit, the scroll bar stands for more than it is. */
export class Scroller {
  top = 0; // how far down the content the view begins
  #host;
  #height = 0;
  #expected = 0;

  constructor(host, moved) {
    this.#host = host;
    this.content = host.appendChild(element("div", "surface-content"));
    let left = 0;
    host.addEventListener("scroll", () => {
      if (host.scrollTop === this.#expected && host.scrollLeft === left) return;
      if (host.scrollTop !== this.#expected) this.top = host.scrollTop * this.#ratio;
      [this.#expected, left] = [host.scrollTop, host.scrollLeft];
      moved();
    });
    // Left to itself, the wheel would move the squeezed scroll bar and skip whole screens of pictures.
    const wheel = (event) => {
      if (this.#ratio === 1 || event.ctrlKey) return;
      event.preventDefault();
      this.scrollTo(this.top + event.deltaY * (event.deltaMode ? WHEEL_LINE : 1));
      moved();
    };
    host.addEventListener("wheel", wheel, { passive: false });
  }

  set height(height) {
    this.#height = height;
    this.content.style.height = `${Math.min(height, TALLEST_ELEMENT)}px`;
  }

  /** What to add to a place in the content to get its place in the element. */
  get shift() {
    return this.#ratio === 1 ? 0 : this.#expected - this.top;
  }

  scrollTo(top) {
    this.top = clamp(top, 0, Math.max(0, this.#height - this.#host.clientHeight));
    this.#host.scrollTop = this.top / this.#ratio;
    this.#expected = this.#host.scrollTop;
  }

  get #ratio() {
    if (this.#height <= TALLEST_ELEMENT) return 1;
    const view = this.#host.clientHeight;
    return (this.#height - view) / (TALLEST_ELEMENT - view);
  }
}
