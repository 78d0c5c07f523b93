// The vocabulary view: one picture for each word, in its place on the Kohonen map.
import { counted, element, holding, styled } from "../dom.mjs";
import { Stage } from "../stage.mjs";

const FAINTEST = 0.4;
const NO_LINE = 0.5; // words at least this close have no line between them
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class WordMap {
  #options;
  #cells = new Map();
  #borders;
  #shape = [1, 1];

  /** options: those of a Stage, and thumbnail(id), point(name), click(name), and move(name, row, column) if she may. */
  constructor(host, options) {
    this.#options = options;
    const grab = (event) => options.move && !event.shiftKey && !event.button && this.#grab(event);
    this.stage = new Stage(host, { ...options, label: "Vocabulary", stretch: 1.5, grab: (event) => grab(event) || undefined });
    this.#borders = this.stage.sheet.appendChild(element("div", ""));
  }

  /** Cells that were there before glide to their new places. */
  show({ words, borders }, hues) {
    const largest = Math.max(1, ...words.map(({ size }) => size));
    const before = this.#cells;
    this.#cells = new Map(words.map(({ name }) => [name, before.get(name) ?? this.#cell(name)]));
    for (const [name, cell] of before) if (!this.#cells.has(name)) cell.remove();
    for (const word of words) {
      const cell = this.#cells.get(word.name);
      const [row, column] = (cell.place = word.place);
      const strength = word.size ? FAINTEST + (1 - FAINTEST) * Math.cbrt(word.size / largest) : FAINTEST / 2;
      styled(cell, { row, column, strength, hue: hues.get(word.name) });
      cell.classList.toggle("in-field", hues.has(word.name));
      cell.ariaDescription = counted(word.size, "picture");
      const image = cell.querySelector("img");
      if (word.picture) image.src = this.#options.thumbnail(word.picture);
      image.hidden = !word.picture;
    }
    this.#takeTab(this.#inOrder().find((cell) => cell.tabIndex === 0) ?? this.#inOrder()[0]);
    this.#borders.replaceChildren(...borders.map((border) => this.#border(...border)));
    this.#shape = [0, 1].map((axis) => 1 + Math.max(0, ...words.map(({ place }) => place[axis])));
    this.stage.size = this.#shape.toReversed();
  }

  select(names) {
    for (const [name, cell] of this.#cells) cell.ariaPressed = names.includes(name);
  }

  /** Let some words stand out from the rest, or with nothing, all stand as they were. */
  light(names) {
    this.stage.sheet.classList.toggle("singling", Boolean(names));
    for (const [name, cell] of this.#cells) cell.classList.toggle("lit", Boolean(names?.includes(name)));
  }

  reveal(name) {
    const [row, column] = this.#cells.get(name).place;
    this.stage.centre(column + 0.5, row + 0.5);
  }

  #inOrder() {
    return [...this.#cells.values()].sort((a, b) => a.place[0] - b.place[0] || a.place[1] - b.place[1]);
  }

  /** Tab stops at one word only, or it would take as many presses as there are words to get past the map. */
  #takeTab(chosen) {
    for (const cell of this.#cells.values()) cell.tabIndex = cell === chosen ? 0 : -1;
  }

  #cell(name) {
    const picture = holding("span", "word-picture", element("img", "", { alt: "", draggable: false }));
    const cell = holding("button", "word", picture, holding("span", "word-name", name));
    cell.dataset.word = cell.ariaLabel = name;
    cell.onclick = () => this.#options.click(name);
    cell.tabIndex = -1;
    cell.onpointerenter = () => this.#options.point(name);
    cell.onfocus = () => (this.#takeTab(cell), this.#options.point(name));
    cell.onkeydown = (event) => STEPS[event.key] && this.#step(event, cell, STEPS[event.key]);
    return this.stage.sheet.appendChild(cell);
  }

  #border(first, second, closeness) {
    const [[above], [row, column]] = [first, second].map((name) => this.#cells.get(name).place);
    const distance = Math.max(0, 1 - Math.sqrt(closeness / NO_LINE));
    return styled(element("div", `border ${above < row ? "level" : "upright"}`), { row, column, distance });
  }

  /** The arrows go from word to word, over any gap. With Shift they take the word along. */
  #step(event, cell, step) {
    event.preventDefault();
    const [row, column] = cell.place.map((value, axis) => value + step[axis]);
    if (event.shiftKey) return row >= 0 && column >= 0 && this.#options.move?.(cell.dataset.word, row, column);
    const cells = this.#inOrder();
    const away = ({ place }) => Math.hypot(place[0] - row, place[1] - column);
    const beyond = cells.filter(({ place }) => Math.sign(place[0] - cell.place[0]) === step[0]);
    const next = step[1] ? cells[cells.indexOf(cell) + step[1]] : beyond.sort((a, b) => away(a) - away(b))[0];
    if (!next) return undefined;
    next.focus({ preventScroll: true });
    return this.reveal(next.dataset.word);
  }

  #grab(event) {
    const cell = event.target.matches("img") && event.target.closest(".word");
    if (!cell) return undefined;
    const target = element("div", "word-target");
    let place;
    return {
      move: (dx, dy) => {
        const [across, down] = this.stage.unit;
        // One row and one column beyond the map are allowed, so that it can grow.
        place = [dy / down, dx / across].map((shift, axis) =>
          Math.max(0, Math.min(this.#shape[axis], Math.round(cell.place[axis] + shift))),
        );
        this.stage.sheet.append(styled(target, { row: place[0], column: place[1] }));
        cell.classList.add("held");
        cell.style.translate = `${dx}px ${dy}px`;
      },
      end: async () => {
        if (String(place) !== String(cell.place)) await this.#options.move(cell.dataset.word, ...place);
        target.remove();
        cell.style.translate = "";
        cell.classList.remove("held");
      },
    };
  }
}
