// The selection and the view, as the address holds them, so that Back, reloading and citing all work.
import { clamp } from "../dom.mjs";
import { WHOLE } from "../stage.mjs";

const PANES = [0.58, 0.5]; // the upper view's share of the height, and the left one's of the width
const CHOICES = {
  join: ["union", "intersection"],
  view: ["map", "network"],
  layout: ["grid", "wall", "timeline", "shares"],
  fields: ["shown", "hidden"],
};

function numbers(text, usual) {
  const read = text?.split("_").map(Number) ?? [];
  return read.length === usual.length && read.every(Number.isFinite) ? read : usual;
}

export function readState() {
  const query = new URLSearchParams(location.search);
  const [zoom, x, y] = numbers(query.get("zoom"), Object.values(WHOLE));
  const chosen = Object.entries(CHOICES).map(([name, all]) => [name, all.find((one) => one === query.get(name)) ?? all[0]]);
  return {
    ...Object.fromEntries(chosen),
    words: [...new Set(query.getAll("word"))],
    zoom: { zoom: clamp(zoom, 1, 100), x, y },
    panes: numbers(query.get("panes"), PANES).map((share) => clamp(share, 0, 1)),
  };
}

/** The page is not told: the explorer has drawn the change already. */
export function writeState(state, { replace }) {
  const query = new URLSearchParams(state.words.map((name) => ["word", name]));
  const short = (values) => values.map((value) => Number(value.toFixed(3))).join("_");
  for (const [name, [usual]] of Object.entries(CHOICES)) if (state[name] !== usual) query.set(name, state[name]);
  if (state.zoom.zoom > 1) query.set("zoom", short([state.zoom.zoom, state.zoom.x, state.zoom.y]));
  if (short(state.panes) !== short(PANES)) query.set("panes", short(state.panes));
  const url = Object.assign(new URL(location.href), { search: query }).href;
  if (url !== location.href) history[replace ? "replaceState" : "pushState"](null, "", url);
}
