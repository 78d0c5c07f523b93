// The workshop's panes and marks. Marks stay in the browser until she asks the word to learn, so nothing moves.
import { caption, inspect, offerSteps, sizeControl } from "./browsing.mjs";
import { confirming } from "./confirming.mjs";
import { counted, element } from "./dom.mjs";
import { KeptMap } from "./kept.mjs";
import { fetchPage, listingSource } from "./listing.mjs";
import { strip } from "./surface/layouts.mjs";
import { Surface } from "./surface/surface.mjs";
import { part, send } from "./widgets.mjs";

const SAYS = {
  yes: "marked as belonging",
  no: "marked as not belonging",
  unsure: "marked as unsure",
  forget: "judgement to be taken back",
};
const HINT_AFTER_MS = 400; // the new panes' pictures load first

export function workshop(host, signal) {
  let props;
  let kept;
  let hinting;
  let marks = new Map();
  const shown = {};

  const mark = (verdict) => (item) => {
    if (verdict === "forget" && !item.example) return kept.change((map) => map.delete(item.id));
    kept.change((map) => (map.get(item.id) === verdict ? map.delete(item.id) : map.set(item.id, verdict)));
  };
  const describe = caption(part(host, "caption"), "Click the pictures that are in the wrong pane, then let the word learn.");
  const point = (item) => describe(props.notes[item?.id] ? { ...item, byline: `Your note: ${props.notes[item.id]}` } : item);

  function pane(name, label, verdict, options) {
    const click = (item) => mark(marks.get(item.id) ?? verdict)(item); // a second click clears any mark
    const look = (dialog) => (item) => inspect(surface, dialog, item, { word: props.word });
    const surface = new Surface(part(host, name), {
      label,
      signal,
      point,
      click,
      actions: [
        { name: "yes", label: "Belongs", keys: ["y"], hint: "Y", run: mark("yes") },
        { name: "no", label: "Does not belong", keys: ["n"], hint: "N", run: mark("no") },
        { name: "unsure", label: "Unsure", keys: ["u"], hint: "U", run: mark("unsure") },
        { name: "forget", label: "Take my judgement back", keys: ["Backspace", "Delete"], hint: "Delete", run: mark("forget") },
        { name: "why", label: "Why?", keys: ["?"], hint: "?", run: look("why") },
        { name: "open", label: "Look closely", keys: ["Enter"], hint: "Enter", run: look("picture") },
        { name: "note", keys: ["t"], run: look("note") },
        { name: "correct", keys: [" "], run: click },
      ],
      state: ({ id, example }) => ({
        example,
        mark: marks.get(id),
        noted: id in props.notes,
        says: SAYS[marks.get(id)] ?? (example === "unsure" ? example : example && "example"),
      }),
      ...options,
    });
    return surface;
  }

  const surfaces = {
    suggestions: pane("suggestions", "Suggestions", "yes", { layout: strip }),
    members: pane("members", "Pictures that belong", "no"),
    others: pane("others", "Pictures that do not belong", "yes"),
  };
  sizeControl(part(host, "size"), [surfaces.members, surfaces.others], { name: "workshop", initial: 130, signal });
  offerSteps(surfaces.members);

  const showConfirming = confirming(part(host, "confirm"), surfaces.members, {
    open: (item) => !item.example && !marks.has(item.id),
    confirm: (items) => kept.change((map) => items.forEach(({ id }) => map.set(id, "yes"))),
  });

  function showMarks() {
    marks = kept.read();
    for (const surface of Object.values(surfaces)) surface.restyle();
    showConfirming();
    part(host, "learn").disabled = !marks.size;
    part(host, "clear").disabled = !marks.size;
    part(host, "marks").textContent = marks.size ? `Learn from ${counted(marks.size, "mark")}` : "Learn";
  }

  part(host, "learn").addEventListener("click", () => {
    if (!host.hasAttribute("data-dash-is-loading")) send("workshop-marks", { marks: Object.fromEntries(marks) });
  });
  // Undo and Redo are for the word that she sees, so they too wait for an answer that is on its way.
  const early = ({ target }) => host.hasAttribute("data-dash-is-loading") && target.closest("#workshop-undo, #workshop-redo");
  host.addEventListener("click", (event) => early(event) && event.stopPropagation());
  part(host, "clear").addEventListener("click", () => kept.change((map) => map.clear()));
  addEventListener("storage", showMarks, { signal });
  // After a click on a button, keys go back to the pictures.
  host.addEventListener("pointerup", ({ target }) => setTimeout(() => target.closest(".bar button, .confirm")?.blur()));

  signal.addEventListener("abort", () => clearTimeout(hinting));

  function showPanes({ standings, panes }, { inPlace = false } = {}) {
    const counts = standings.map(({ text, hint }) => element("span", "", { textContent: text, title: hint }));
    part(host, "standings").replaceChildren(...counts);
    for (const [name, { heading, listing }] of Object.entries(panes)) {
      part(host, `${name}-heading`).textContent = heading;
      part(host, name).dataset.count = listing.count;
      const surface = surfaces[name];
      if (shown[name] !== listing.token) surface.show(listingSource(listing), inPlace ? surface.position : undefined);
      shown[name] = listing.token;
    }
  }

  /** In a large collection, a round first brings only the top of each pane. The rest joins it where she is looking. */
  async function followUp(asked) {
    await Promise.allSettled([...host.querySelectorAll(".tile img")].map((image) => image.decode()));
    const rest = asked.rest && (await fetchPage(asked.rest).catch(() => null));
    if (asked !== props || signal.aborted) return;
    if (asked.rest && !rest) return send("refresh");
    if (rest) showPanes(rest, { inPlace: true });
    send("workshop-drawn");
  }

  return (next) => {
    props = next;
    kept = new KeptMap(localStorage, `${props.collection}/marks/${props.number}`, showMarks);
    showPanes(props);
    clearTimeout(hinting);
    hinting = setTimeout(() => followUp(next), props.rest ? 0 : HINT_AFTER_MS);
    // Only what the word has learned is cleared: she may have gone on marking meanwhile.
    kept.change((map) => {
      for (const [id, verdict] of Object.entries(props.learned)) if (map.get(id) === verdict) map.delete(id);
    });
  };
}
