// Pictures about which the Index page asks one question. Python reads the marks from the store "index-marks".
import { caption, inspect, offerSteps, sizeControl } from "./browsing.mjs";
import { counted } from "./dom.mjs";
import { KeptMap } from "./kept.mjs";
import { listingSource } from "./listing.mjs";
import { Surface } from "./surface/surface.mjs";
import { part, send } from "./widgets.mjs";

const NEXT = { undefined: "yes", yes: "no", no: undefined, unsure: undefined };
const SAYS = { yes: "marked yes", no: "marked no", unsure: "left open" };

export function judging(host, signal) {
  let kept; // her marks for all questions, by JSON of [terms, id]
  let terms;
  let marks = new Map();
  const { asks } = JSON.parse(host.dataset.props);

  const set = (id, verdict) => kept.change((map) => map[verdict ? "set" : "delete"](JSON.stringify([terms, id]), verdict));
  const mark = (verdict) => ({ id }) => set(id, marks.get(id) === verdict ? undefined : verdict);
  const open = (item) => inspect(surface, "picture", item);
  const cycle = ({ id }) => set(id, NEXT[marks.get(id)]);
  const answers = [
    { name: "yes", label: "Yes", keys: ["y"], hint: "Y", run: mark("yes") },
    { name: "no", label: "No", keys: ["n"], hint: "N", run: mark("no") },
    { name: "unsure", label: "Leave it open", keys: ["u"], hint: "U", run: mark("unsure") },
  ];
  const hint = asks ? "Click once for yes and twice for no, or point and press Y, N or U (unsure)." : "";
  const surface = new Surface(part(host, "pictures"), {
    label: "Pictures",
    signal,
    actions: [...(asks ? answers : []), { name: "open", label: "Look closely", keys: ["Enter"], hint: "Enter", run: open }],
    click: asks ? cycle : open,
    point: caption(part(host, "caption"), hint),
    state: ({ id, example }) => ({ example, mark: marks.get(id), says: SAYS[marks.get(id)] ?? (example && "confirmed") }),
  });
  sizeControl(part(host, "size"), [surface], { name: asks ? "judging" : "index", initial: asks ? 170 : 130, signal });
  offerSteps(surface);

  function showMarks() {
    if (!asks) return;
    const all = [...kept.read()].map(([key, verdict]) => [...JSON.parse(key), verdict]);
    marks = new Map(all.filter(([asked]) => String(asked) === String(terms)).map(([, ...mark]) => mark));
    surface.restyle();
    const elsewhere = all.length > marks.size ? `, ${all.length - marks.size} in other lists` : "";
    part(host, "unsaved").textContent = terms.length && all.length ? counted(all.length, "unsaved answer") + elsewhere : "";
    send("index-marks", { marks: all });
  }

  return (props) => {
    ({ terms } = props);
    kept = new KeptMap(sessionStorage, `${props.collection}/judging/${props.sheet}`, showMarks);
    surface.show(listingSource(props.listing));
    showMarks();
  };
}
