// A network with pictures as nodes. graphs.py makes its data:
// {nodes: [{id, label, picture, place: [x, y], size, kind, href}], edges: [{from, to, sentence, relation, weight}]}.
import { counted, element, holding, styled } from "./dom.mjs";
import { thumbnailUrl } from "./listing.mjs";
import { Stage } from "./stage.mjs";

const BORDER = 0.7; // units around the outermost nodes
const ALL_NAMED = 40; // of more nodes, only the large ones are named from afar
const HINT = "Point at a picture to see its links, or at a link to read it.";

function drawn(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}

export class Network {
  #options;
  #nodes = new Map();
  #links = [];
  #says;
  #few = true;

  /** options: those of a Stage, and thumbnail(id), point(node), click(node). */
  constructor(host, options) {
    this.#options = { thumbnail: thumbnailUrl, point() {}, click() {}, ...options };
    this.stage = new Stage(host, { label: "Network", stretch: 1.9, ...options });
    this.#says = this.stage.element.appendChild(element("p", "network-says", { role: "status", textContent: HINT }));
  }

  show({ nodes, edges }) {
    const ends = [0, 1].map((axis) => nodes.map(({ place }) => place[axis]));
    const origin = ends.map((values) => Math.min(...values) - BORDER);
    const size = nodes.length ? ends.map((values, axis) => Math.max(...values) + BORDER - origin[axis]) : [1, 1];
    const places = new Map(nodes.map(({ id, place }) => [id, place.map((value, axis) => value - origin[axis])]));
    this.#few = nodes.length <= ALL_NAMED;
    const largest = Math.max(1, ...nodes.map((node) => node.size));
    this.#nodes = new Map(nodes.map((node) => [node.id, this.#node(node, places.get(node.id), largest)]));
    this.#links = edges.map((edge) => this.#link(edge, places.get(edge.from), places.get(edge.to)));
    const lines = drawn("svg", { viewBox: `0 0 ${size.join(" ")}`, preserveAspectRatio: "none" });
    lines.append(...this.#links);
    this.stage.sheet.replaceChildren(lines, ...this.#nodes.values());
    this.stage.size = size;
  }

  /** Mark the nodes for which `chosen(node)` holds. */
  select(chosen) {
    for (const shown of this.#nodes.values()) shown.ariaPressed = Boolean(chosen(shown.node));
  }

  #node(node, [x, y], largest) {
    const picture = node.picture && element("img", "", { src: this.#options.thumbnail(node.picture), alt: "", draggable: false });
    const shown = holding("button", `node ${node.kind}-node`, picture, holding("span", "node-label", node.label));
    shown.node = node;
    shown.classList.toggle("major", this.#few || node.size > largest / 4);
    shown.dataset.node = node.id;
    if (node.href) shown.dataset.href = node.href;
    shown.onclick = () => this.#options.click(node);
    shown.onpointerenter = shown.onfocus = () => {
      const links = this.#links.filter(({ edge }) => edge.from === node.id || edge.to === node.id);
      this.#light(links, `${node.label}: ${counted(node.size, "picture")}, ${counted(links.length, "link")}`, node.id);
      this.#options.point(node);
    };
    shown.onpointerleave = shown.onblur = () => this.#light([], HINT);
    return styled(shown, { x, y, bulk: 0.7 + 0.3 * Math.sqrt(node.size / largest), hue: node.hue });
  }

  #link(edge, [x1, y1], [x2, y2]) {
    const link = styled(drawn("g", { class: `link ${edge.relation ?? ""}` }), { weight: edge.weight ?? 0.5 });
    link.append(drawn("line", { x1, y1, x2, y2, class: "reach" }), drawn("line", { x1, y1, x2, y2 }));
    link.edge = edge;
    link.onpointerenter = () => this.#light([link], edge.sentence);
    link.onpointerleave = () => this.#light([], HINT);
    return link;
  }

  #light(links, sentence, ...more) {
    const [lit, ids] = [new Set(links), new Set([...more, ...links.flatMap(({ edge }) => [edge.from, edge.to])])];
    for (const link of this.#links) link.classList.toggle("lit", lit.has(link));
    for (const [id, shown] of this.#nodes) shown.classList.toggle("lit", ids.has(id));
    this.stage.sheet.classList.toggle("singling", ids.size > 0);
    this.#says.textContent = sentence;
  }
}

/** The widget. A node with `href` is a link, and `selected` lists the ids of those to mark. */
export function network(host, signal) {
  const view = new Network(host, { signal });
  return (props) => {
    view.show(props);
    view.select(({ id }) => props.selected?.includes(id));
  };
}
