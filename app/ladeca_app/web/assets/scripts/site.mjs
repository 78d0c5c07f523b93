// The start of a published site, as main.mjs is of the app. Its data is in ladeca-site.js.
import { drawContrast } from "./contrast.mjs";
import { button, element, holding } from "./dom.mjs";
import { recordOf } from "./explorer/details.mjs";
import { explore } from "./explorer/explorer.mjs";
import { publishedSource } from "./explorer/published.mjs";
import { listenForKeys } from "./keys.mjs";
import { listSource } from "./surface/pages.mjs";
import { viewer } from "./viewer.mjs";

const { explorer, comparison, large } = window.ladecaSite;
const files = (id) => [`pictures/${id}.jpg`, `pictures/${id}${large ? "-large" : ""}.jpg`];

/** One picture to zoom into, with its record. */
function open(surface, first) {
  const life = new AbortController();
  const [picture, side] = [element("div", "viewer"), element("aside", "")];
  const showPicture = viewer(picture, life.signal);
  let current;
  function show(item) {
    current = item;
    showPicture({ ...item, files: files(item.id) });
    side.replaceChildren(recordOf(item, item));
  }
  function tool(label, symbol, key, run) {
    const made = button(label, run, { symbol, square: true });
    made.dataset.key = key;
    return made;
  }
  const step = (by) => async () => show((await surface.step(current.id, by)) ?? current);
  const header = holding(
    "header",
    "",
    element("span", "push"),
    tool("Previous picture", "previous", "ArrowLeft", step(-1)),
    tool("Next picture", "next", "ArrowRight", step(1)),
    tool("Close", "no", "Escape", () => dialog.close()),
  );
  const dialog = holding("dialog", "dialog full", header, holding("div", "dialog-body", holding("div", "detail", picture, side)));
  dialog.onclose = () => (life.abort(), dialog.remove());
  document.body.appendChild(dialog).showModal();
  show(first);
}

const host = document.querySelector("main").appendChild(element("div", explorer ? "explorer" : ""));
listenForKeys();
if (explorer) explore(host, publishedSource(explorer, { files, open }))(explorer.vocabulary, true);
else {
  drawContrast(host, comparison, {
    source: (row, side) => listSource(row.members[side].map((index) => comparison.sides[side].pictures[index]), files),
    word: new URLSearchParams(location.search).get("word"),
    chosen: (word) => history.replaceState(null, "", `?${new URLSearchParams({ word })}`),
    open: (item, _side, surface) => open(surface, item),
  });
}
