// The explorer's source on a static site. It works out from the published data (publishing/sites.py) what the app asks
// of its server. Pictures are known by their index, which is also their place on the wall of them all.
import { layoutOf } from "../surface/layouts.mjs";
import { listSource } from "../surface/pages.mjs";

const CLOSEST = 100;
const WALL_ASPECT = 2;

/** `shown` has files(id) and open(surface, item). */
export function publishedSource({ pictures, ranked, periods, columns, network }, shown) {
  const orders = new Map(ranked.map(([name, { order }]) => [name, order]));
  const scores = new Map(ranked.map(([name, { order, scores }]) => [name, new Map(scores.map((score, rank) => [order[rank], score]))]));
  const indexOf = new Map(pictures.map(({ id }, index) => [id, index]));
  const items = (indices) => indices.map((index) => pictures[index]);

  /** As in the library, a union scores the highest of its words and an intersection the lowest. */
  function members({ words, join }) {
    if (!words.length) return [...pictures.keys()];
    const [sets, pick] = [words.map((name) => scores.get(name)), join === "union" ? Math.max : Math.min];
    const candidates = [...new Set(sets.flatMap((set) => [...set.keys()]))];
    const scored = candidates.map((index) => [index, pick(...sets.map((set) => set.get(index) ?? -1))]);
    return scored.filter(([, score]) => score >= 0).sort((a, b) => b[1] - a[1]).map(([index]) => index);
  }

  /** The wall of all the pictures, closed up where some are left out. */
  function onWall(indices) {
    const across = Math.ceil(indices.length / Math.max(1, Math.round(Math.sqrt(indices.length / WALL_ASPECT))));
    const rows = indices.toSorted((a, b) => a - b).map((index, rank) => [Math.floor(rank / across), index]);
    return { columns: across, indices: rows.sort(([y, a], [v, b]) => y - v || (a % columns) - (b % columns)).map(([, index]) => index) };
  }

  function inTime(indices) {
    const left = new Set(indices);
    const groups = periods.map(({ label, members }) => ({ label, members: members.filter((index) => left.delete(index)) }));
    const filled = [...groups, { label: "undated", members: [...left] }].filter(({ members }) => members.length);
    return { periods: filled.map(({ label, members }) => ({ label, count: members.length })), indices: filled.flatMap(({ members }) => members) };
  }

  function artistCounts(indices) {
    const counts = new Map();
    for (const artist of items(indices).flatMap(({ artists }) => artists)) counts.set(artist, (counts.get(artist) ?? 0) + 1);
    return counts;
  }

  return {
    ...shown,
    network: () => network,
    closest: (name) => items(orders.get(name).slice(0, CLOSEST)),
    selection(state) {
      const arrange = { wall: onWall, timeline: inTime }[state.layout] ?? ((indices) => ({ indices }));
      const { indices, ...arranged } = arrange(members(state));
      return { pictures: { ...listSource(items(indices), shown.files), layout: layoutOf(arranged) } };
    },
    shares(state) {
      const [inside, overall] = [new Set(members(state)), artistCounts([...pictures.keys()])];
      return {
        time: periods.map(({ label, members }) => [label, members.filter((index) => inside.has(index)).length, members.length]),
        artists: [...artistCounts([...inside])].map(([name, count]) => [name, count, overall.get(name)]).sort((a, b) => b[1] - a[1]),
      };
    },
    async details(id) {
      const index = indexOf.get(id);
      return { record: pictures[index].record, words: [...scores].filter(([, set]) => set.has(index)).map(([name]) => name) };
    },
  };
}
