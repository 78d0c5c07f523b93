// The two lower views: the pictures closest to the word under the pointer, and those of the selected words.
import { sizeControl } from "../browsing.mjs";
import { counted, element, holding } from "../dom.mjs";
import { listSource } from "../surface/pages.mjs";
import { Surface } from "../surface/surface.mjs";
import { choices } from "./controls.mjs";
import { shareCharts } from "./shares.mjs";

const LAYOUTS = {
  grid: ["Grid", "The most closely related first"],
  wall: ["Wall", "Like pictures near each other, by a Kohonen map"],
  timeline: ["Timeline", "By date"],
  shares: ["Shares", "Their share of each period and of each artist"],
};
const JOINS = { union: ["Union", "Pictures of any of the words"], intersection: ["Intersection", "Pictures of all the words"] };

/** A heading over a surface. `load(fetch, draw)` draws only the answer to the latest question. */
function pane(name, label, controls, { source, signal, point, state }) {
  const [heading, count, size] = [element("h2", ""), element("span", "count"), element("div", "push")];
  const [body, note] = [element("div", "fill"), element("div", "view-note", { role: "status" })];
  const open = (item) => (point(), source.open(surface, item));
  const actions = [{ name: "open", keys: ["Enter"], run: open }];
  const surface = new Surface(body, { label, signal, point, state, actions, click: open, pans: true });
  sizeControl(size, [surface], { name: `explorer-${name}`, initial: 112, signal });
  body.dataset.part = name;
  body.append(note);
  const section = holding("section", "view", holding("header", "", heading, count, size, controls), body);
  let latest;
  async function load(fetch, draw) {
    const asked = (latest = {});
    section.ariaBusy = true;
    const answer = await Promise.resolve().then(fetch).catch((error) => ({ error }));
    if (asked !== latest) return;
    section.ariaBusy = false;
    note.replaceChildren(answer.error ? holding("p", "trouble", answer.error.message) : "");
    if (!answer.error) draw(answer);
  }
  return { element: section, surface, count, note, load, entitle: (title) => Object.assign(heading, { title, textContent: title }) };
}

export function closestView(options) {
  let members = new Set();
  const state = ({ id }) => ({ outside: !members.has(id), says: members.has(id) ? undefined : "close, but not a member" });
  const view = pane("closest", "Closest pictures", [], { ...options, state });
  const { source } = options;
  return {
    element: view.element,
    show: (word) =>
      view.load(
        () => source.closest(word.name),
        (items) => {
          members = new Set(items.slice(0, word.size).map(({ id }) => id)); // members score highest
          view.entitle(word.name);
          const outside = items.length - members.size;
          view.count.textContent = `the ${items.length} closest${outside ? `; ${outside} dimmed do not belong` : ""}`;
          view.surface.show(listSource(items, source.files));
        },
      ),
  };
}

/** options.change(part of the state): she has chosen another join or layout. options.found(expression). */
export function selectionView(options) {
  const { source, change, found } = options;
  const join = choices("Join the words by", JOINS, (join) => change({ join }));
  const layout = choices("Layout", LAYOUTS, (layout) => change({ layout }));
  const view = pane("selection", "Pictures of the selected words", [join, layout], { ...options, state: () => ({}) });

  function draw({ words, join, layout }, { pictures, shares, expression }) {
    view.entitle(words.join(join === "union" ? " or " : " and ") || "All pictures");
    view.element.classList.toggle("chosen", words.length > 0);
    view.count.textContent = words.length ? counted(pictures.count, "picture") : "click words to select them";
    view.surface.show(pictures);
    found(expression);
    if (shares) view.note.replaceChildren(holding("div", "shares", shareCharts(shares)));
    else if (layout === "shares") view.note.replaceChildren(holding("p", "", "Select a word to see its share over time and by artist."));
    else if (!pictures.count) {
      view.note.replaceChildren(holding("p", "", words.length > 1 ? "These words have no picture in common." : "No picture belongs to this word."));
    }
  }

  return {
    element: view.element,
    show(state) {
      [join.choice, layout.choice, join.hidden] = [state.join, state.layout, state.words.length < 2];
      const fetch = async () => {
        const shares = state.layout === "shares" && state.words.length > 0 && source.shares(state);
        const answers = await Promise.all([source.selection(state), shares]);
        return { ...answers[0], shares: answers[1] };
      };
      view.load(fetch, (answer) => draw(state, answer));
    },
  };
}
