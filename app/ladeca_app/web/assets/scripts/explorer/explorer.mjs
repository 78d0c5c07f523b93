// The explorer: three linked views of a vocabulary on a collection. It knows nothing of Dash or of the server.
//
// Its source has:
//   files(id): the addresses of a picture's thumbnail and of its large version
//   closest(name), selection(state), shares(state), details(id), network(): answers, or promises of them
//   open(surface, item): show one picture closely
// and, where the vocabulary can be changed: move(name, row, column), editField(field), tools(state, expression).
import { button, counted, element, holding } from "../dom.mjs";
import { Network } from "../network.mjs";
import { WHOLE } from "../stage.mjs";
import { choices, finder } from "./controls.mjs";
import { detailFrame } from "./details.mjs";
import { hueOf, legend, wordHues } from "./legend.mjs";
import { WordMap } from "./map.mjs";
import { panes } from "./panes.mjs";
import { closestView, selectionView } from "./pictures.mjs";
import { readState, writeState } from "./state.mjs";

const VIEWS = { map: ["Map", "Related words side by side"], network: ["Network", "The links among words and semantic fields"] };
const SETTLE_MS = 200; // browsers limit how often the address may change

/** Returns `show(vocabulary, changed)`. See atlas.py for the vocabulary; `changed` means that its members may have. */
export function explore(host, source, signal) {
  let state = readState();
  let vocabulary;
  let words = new Map();
  let pointed;
  let drawn = {}; // what the selection view and the network were last drawn from
  let settling;

  const thumbnail = (id) => source.files(id)[0];
  const toggle = (names) => {
    const rest = state.words.filter((name) => !names.includes(name));
    change({ words: names.every((name) => state.words.includes(name)) ? rest : [...rest, ...names] });
  };
  const wordsOf = ({ kind, label }) => (kind === "word" ? [label] : vocabulary.fields.find(({ name }) => name === label).words);
  const moved = (zoom) => adjust({ zoom });
  const move = source.move && ((...to) => source.move(...to).then(show, (error) => (caption.textContent = error.message)));

  const [mapHost, networkHost, fieldList] = [element("div", "fill"), element("div", "fill"), element("ul", "")];
  const map = new WordMap(mapHost, { signal, thumbnail, moved, move, point, click: (name) => toggle([name]) });
  const network = new Network(networkHost, {
    signal,
    thumbnail,
    moved,
    point: (node) => node.kind === "word" && point(node.label),
    click: (node) => toggle(wordsOf(node)),
  });
  const fields = holding("aside", "legend", holding("h2", "", "Semantic fields"), fieldList);

  const details = detailFrame(source, (names) => map.light(names));
  const beside = (side) => (item) => details.show(item, side);
  const closest = closestView({ source, signal, point: beside("right") });
  const found = (expression) => tools.replaceChildren(...(source.tools?.(state, expression) ?? []));
  const selection = selectionView({ source, signal, point: beside("left"), change, found });
  const upper = holding("section", "vocabulary", mapHost, networkHost, fields);
  const views = panes(upper, closest.element, selection.element, (panes) => (adjust({ panes }), views.show(panes)));

  const view = choices("View", VIEWS, (view) => change({ view, zoom: WHOLE }));
  const find = finder((name) => (change({ words: [...new Set([...state.words, name])] }), map.reveal(name), point(name)));
  const flipFields = () => change({ fields: state.fields === "shown" ? "hidden" : "shown" });
  const fieldsButton = button("Fields", flipFields, { symbol: "field", title: "Show the semantic fields" });
  const clear = button("Clear", () => change({ words: [] }), { symbol: "no", title: "Select no word (Esc)" });
  clear.dataset.key = "Escape";
  const [caption, tools] = [element("p", "caption"), element("div", "explorer-tools")];
  host.append(holding("div", "bar", view, find, fieldsButton, caption, clear, tools), views.element, details.element);

  function point(name) {
    if (name === pointed) return;
    const word = words.get((pointed = name));
    const share = (word.size / vocabulary.total).toLocaleString("en-GB", { style: "percent", maximumFractionDigits: 1 });
    const byline = [`${counted(word.size, "picture")}, ${share}`, word.description].filter(Boolean).join(" · ");
    caption.replaceChildren(holding("span", "caption-title", name), holding("span", "caption-byline", byline));
    closest.show(word);
  }

  /** A step that Back undoes. */
  function change(part) {
    writeState(state, { replace: true });
    state = { ...state, ...part };
    writeState(state, { replace: false });
    draw();
  }

  /** Panning, zooming and resizing, which are drawn already. */
  function adjust(part) {
    state = { ...state, ...part };
    clearTimeout(settling);
    const { pathname } = location;
    settling = setTimeout(() => location.pathname === pathname && writeState(state, { replace: true }), SETTLE_MS);
  }

  async function drawNetwork() {
    const asked = (drawn.network = vocabulary);
    networkHost.ariaBusy = true;
    try {
      const { nodes, edges } = await source.network();
      if (asked !== vocabulary) return;
      const hues = new Map(vocabulary.fields.map(({ name }, index) => [`field:${name}`, hueOf(index)]));
      network.show({ edges, nodes: nodes.map((node) => ({ ...node, hue: hues.get(node.id) })) });
      draw();
    } catch (error) {
      caption.textContent = error.message;
    } finally {
      networkHost.ariaBusy = false;
    }
  }

  function draw() {
    state.words = state.words.filter((name) => words.has(name));
    const withFields = state.fields === "shown" && vocabulary.fields.length > 0;
    [view.choice, mapHost.hidden, networkHost.hidden] = [state.view, state.view !== "map", state.view === "map"];
    [fields.hidden, fieldsButton.ariaPressed, fieldsButton.hidden] = [!withFields, withFields, !vocabulary.fields.length];
    clear.hidden = !state.words.length;
    upper.classList.toggle("with-fields", withFields);
    views.show(state.panes);
    map.select(state.words);
    if (state.view === "network" && drawn.network !== vocabulary) drawNetwork();
    else if (state.view === "network") network.select((node) => wordsOf(node).every((name) => state.words.includes(name)));
    ({ map, network })[state.view].stage.view = state.zoom;
    const asked = JSON.stringify([state.words, state.join, state.layout]);
    if (asked !== drawn.selection) selection.show(state);
    drawn.selection = asked;
  }

  function show(next, changed = false) {
    vocabulary = next;
    words = new Map(vocabulary.words.map((word) => [word.name, word]));
    find.names = [...words.keys()];
    map.show(vocabulary, wordHues(vocabulary.fields));
    fieldList.replaceChildren(...legend(vocabulary.fields, { light: (names) => map.light(names), choose: toggle, edit: source.editField }));
    if (changed) drawn = {};
    draw();
    if (!changed) return;
    const largest = vocabulary.words.reduce((a, b) => (b.size > a.size ? b : a));
    const name = words.has(pointed) ? pointed : (state.words.at(-1) ?? largest.name);
    pointed = undefined;
    point(name);
  }

  const { pathname } = location;
  const returned = () => {
    if (location.pathname !== pathname) return;
    clearTimeout(settling);
    state = readState();
    draw();
  };
  addEventListener("popstate", returned, { signal });
  return show;
}
