// The collection's grid, and the pictures that are picked from it.
import { caption, inspect, offerSteps, sizeControl } from "./browsing.mjs";
import { counted, element } from "./dom.mjs";
import { KeptMap } from "./kept.mjs";
import { listingSource, thumbnailUrl } from "./listing.mjs";
import { navigate, openDialog } from "./navigation.mjs";
import { Surface } from "./surface/surface.mjs";
import { part } from "./widgets.mjs";

const SHOWN_PICKS = 8;
const positions = new Map(); // by search, so that Back returns to the same place

export function gallery(host, signal) {
  let search;
  let picks;
  let picked = new Map();
  let forming = false;

  const pick = ({ id, title }) => picks.change((map) => map.delete(id) || map.set(id, title));
  const open = (item) => inspect(surface, "picture", item);
  const showAlike = (ids) => navigate(`/?${new URLSearchParams(ids.map((id) => ["like", id]))}`);
  const surface = new Surface(part(host, "pictures"), {
    label: "Pictures",
    signal,
    actions: [
      { name: "pick", label: "Pick", keys: [" "], hint: "Space", run: pick },
      { name: "alike", label: "More like this", keys: ["m"], hint: "M", run: ({ id }) => showAlike([id]) },
      { name: "open", label: "Look closely", keys: ["Enter"], hint: "Enter", run: open },
    ],
    click: (item, event) => (picked.size || event.shiftKey || event.ctrlKey || event.metaKey ? pick : open)(item),
    point: caption(part(host, "caption"), "To form a word, pick a few pictures with their ✓ or with Shift and a click."),
    state: ({ id }) => ({ picked: picked.has(id), says: picked.has(id) ? "picked" : undefined }),
  });
  sizeControl(part(host, "size"), [surface], { name: "collection", initial: 170, signal });
  offerSteps(surface);

  function showPicks() {
    picked = picks.read();
    surface.restyle();
    part(host, "tray").hidden = !picked.size;
    part(host, "compare").hidden = picked.size !== 2;
    part(host, "picked").textContent = `${counted(picked.size, "picture")} picked`;
    const thumbnails = [...picked].slice(-SHOWN_PICKS).map(([id, title]) => {
      const onclick = () => pick({ id });
      return element("img", "", { src: thumbnailUrl(id), alt: title, title: `Put back: ${title}`, onclick });
    });
    part(host, "picks").replaceChildren(...thumbnails);
  }

  const withPicks = (dialog) => () => openDialog(dialog, [...picked.keys()].map((id) => ["id", id]));
  const buttons = {
    form: () => ((forming = true), withPicks("new-word")()),
    compare: withPicks("picture"),
    export: withPicks("export"),
    alike: () => showAlike([...picked.keys()]),
    clear: () => picks.change((map) => map.clear()),
  };
  host.addEventListener("click", (event) => buttons[event.target.closest("[data-part]")?.dataset.part]?.());

  const remember = () => positions.set(search, surface.position);
  signal.addEventListener("abort", () => {
    remember();
    if (forming && location.pathname === "/workshop") buttons.clear(); // they have become a word
  });

  return (props) => {
    remember();
    search = props.search;
    picks = new KeptMap(sessionStorage, `${props.collection}/picks`, showPicks);
    surface.show(listingSource(props.listing), positions.get(search));
    showPicks();
  };
}
