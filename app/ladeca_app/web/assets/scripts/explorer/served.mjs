// The explorer in the app: its data comes from the server (explorer/routes.py), and its words can be changed.
import { inspect } from "../browsing.mjs";
import { button } from "../dom.mjs";
import { listingSource, pictureUrls, thumbnailUrl } from "../listing.mjs";
import { explore } from "./explorer.mjs";

const IDLE_MS = 600; // the map's own pictures come first
const FIRST_SCREEN = 18;

const query = (pairs) => new URLSearchParams(pairs);
const named = (words) => words.map((name) => ["word", name]);

const cached = (src) => new Promise((done) => Object.assign(new Image(), { onload: done, onerror: done, src }));

async function ask(route, pairs = [], method = "GET") {
  const response = await fetch(`/explorer/${route}?${query(pairs)}`, { method }).catch(() => {
    throw new Error("LadeCA does not answer. If it was closed, start it again.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.trouble);
  return answer;
}

function tools({ words, view }, expression) {
  const link = (label, symbol, href, title) => button(label, href, { symbol, title });
  const icon = (label, symbol, href, more) => button(label, href, { symbol, square: true, ...more });
  const [one, all] = [query({ word: words[0] }), query(named(words))];
  const ofOne = [
    link("Correct", "yes", `/workshop?${one}`, "Correct this word in the workshop"),
    link("Edit", "edit", `#edit-word?${one}`, "Rename or describe it, or choose its picture"),
  ];
  const ofAny = [
    link("Combine", "combine", `#combine?${query({ expression })}`, "Make a compound word"),
    link("Split", "split", `#split?${query({ word: words.length > 1 ? expression : words[0] })}`, "Find sub-words"),
    words.length > 1 && link("Make a field", "field", `#field?${all}`, "Gather these words in a semantic field"),
    icon("Export these pictures", "download", `#export?${query({ word: expression })}`),
    icon("Remove", "delete", `#remove?${all}`),
  ];
  return [
    ...(words.length === 1 ? ofOne : []),
    ...(words.length ? ofAny : []),
    words.length ? icon("New word", "plus", "#new-word") : link("New word", "plus", "#new-word", ""),
    view === "network"
      ? button("GraphML", "/explorer/network.graphml", { symbol: "download", download: "network.graphml" })
      : icon("Arrange afresh", "grid", "#afresh"),
    link("Publish", "publish", `#publish?${all}`, "Make a website of this"),
  ].filter(Boolean);
}

export function explorer(host, signal) {
  let answers; // each word's closest pictures, so that pointing at it need not wait
  let revision;

  function closest(name) {
    const kept = answers;
    if (!kept.has(name)) {
      const forget = (error) => (kept.delete(name), Promise.reject(error));
      kept.set(name, ask("closest", { word: name }).then(({ items }) => items, forget));
    }
    return kept.get(name);
  }

  async function fetchAhead(words) {
    const kept = answers;
    await new Promise((done) => setTimeout(done, IDLE_MS));
    const lists = (name) => closest(name).catch(() => []); // she is told if she points at it
    async function pictures(name) {
      for (const { id } of (await lists(name)).slice(0, FIRST_SCREEN)) await cached(thumbnailUrl(id));
    }
    for (const step of [lists, pictures]) {
      for (const { name } of words) {
        if (signal.aborted || kept !== answers) return;
        await step(name);
      }
    }
    host.dataset.fetched = "";
  }

  const selected = ({ words, join, layout }) => [...named(words), ["join", join], ["layout", layout]];
  const source = {
    files: pictureUrls,
    closest,
    tools,
    selection: async (state) => {
      const { listing, expression } = await ask("selection", selected(state));
      return { pictures: listingSource(listing), expression };
    },
    shares: (state) => ask("shares", selected(state)),
    details: (id) => ask(`details/${id}`),
    network: () => ask("network"),
    open: (surface, item) => inspect(surface, "picture", item),
    move: (word, row, column) => ask("move", { word, row, column }, "POST"),
    editField: ({ name }) => `#field?${query({ name })}`,
  };
  const show = explore(host, source, signal);

  return (props) => {
    const changed = props.revision !== revision;
    if (changed) [revision, answers] = [props.revision, new Map()];
    show(props.vocabulary, changed);
    if (changed) fetchAhead(props.vocabulary.words);
  };
}
