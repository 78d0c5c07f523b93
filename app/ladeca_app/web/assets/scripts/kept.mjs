/** A map that lives in the browser's storage, so that a reload, a look elsewhere or a second tab loses nothing. */
export class KeptMap {
  #storage;
  #key;
  #changed;

  constructor(storage, key, changed) {
    this.#storage = storage;
    this.#key = `ladeca/${key}`;
    this.#changed = changed;
  }

  read() {
    return new Map(JSON.parse(this.#storage.getItem(this.#key)));
  }

  /** Let `edit` change the map, and keep the result. */
  change(edit) {
    const map = this.read();
    edit(map);
    if (map.size) this.#storage.setItem(this.#key, JSON.stringify([...map]));
    else this.#storage.removeItem(this.#key);
    this.#changed();
  }
}
