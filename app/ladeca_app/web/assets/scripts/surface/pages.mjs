const KEPT_PAGES = 240; // on a wall, every row in view is on pages of its own
const RETRY_MS = 3000;

/** The pages of a source that were looked at lately. */
export class Pages {
  #source;
  #arrived;
  #pages = new Map();

  constructor(source, arrived) {
    this.#source = source;
    this.#arrived = arrived;
  }

  /** The item at an index, or undefined while its page is on its way. */
  at(index) {
    const { pageSize } = this.#source;
    const page = this.#page(Math.floor(index / pageSize));
    return Array.isArray(page) ? page[index % pageSize] : undefined;
  }

  async load(index) {
    await this.#page(Math.floor(index / this.#source.pageSize));
    return this.at(index);
  }

  /** The index of a picture among the pages at hand, or -1. */
  indexOf(id) {
    for (const [number, page] of this.#pages) {
      const found = Array.isArray(page) ? page.findIndex((item) => item.id === id) : -1;
      if (found >= 0) return number * this.#source.pageSize + found;
    }
    return -1;
  }

  #page(number) {
    const page = this.#pages.get(number) ?? this.#ask(number);
    this.#pages.delete(number); // a Map keeps its order, so the page unused for longest comes first
    this.#pages.set(number, page);
    if (this.#pages.size > KEPT_PAGES) this.#pages.delete(this.#pages.keys().next().value);
    return page;
  }

  #ask(number) {
    const page = this.#source.page(number);
    if (Array.isArray(page)) return page;
    return page.then(
      (items) => (this.#pages.set(number, items), this.#arrived()),
      () => void setTimeout(() => (this.#pages.delete(number), this.#arrived()), RETRY_MS),
    );
  }
}

/** A source for items that are all at hand. `files(id)` gives a picture's addresses, the thumbnail's first. */
export const listSource = (items, files) => ({
  count: items.length,
  pageSize: Math.max(1, items.length),
  page: () => items,
  thumbnail: ({ id }) => files(id)[0],
});
