// A word's share of the pictures of each period and of each artist. A row is [label, members, pictures].
import { counted, element, holding, styled } from "../dom.mjs";

const SHOWN_ARTISTS = 60;
const FEW = 10; // a share among fewer pictures than this is drawn faint
const MOST_LABELS = 5;

const share = ([, members, pictures]) => members / pictures;
const percent = (value) => value.toLocaleString("en-GB", { style: "percent", maximumFractionDigits: value < 0.1 ? 1 : 0 });
const told = (row) => `${row[0]}: ${percent(share(row))}, ${row[1].toLocaleString("en-GB")} of ${counted(row[2], "picture")}`;

function overTime(rows) {
  if (!rows.length) return holding("p", "faint", "These pictures have no dates.");
  const highest = Math.max(...rows.map(share)) || 1;
  const hint = `The tallest bar is ${percent(highest)} of its period.`;
  const says = holding("p", "faint", hint);
  const bars = rows.map((row, index) => {
    const label = index % Math.ceil(rows.length / MOST_LABELS) === 0 && holding("small", "", row[0].replace(/–\d+/, ""));
    const bar = holding("li", row[2] < FEW ? "few" : "", element("span", ""), label);
    Object.assign(bar, { ariaLabel: told(row), onpointerenter: () => (says.textContent = told(row)) });
    return styled(bar, { share: share(row) / highest });
  });
  const chart = holding("ol", "periods", bars);
  chart.onpointerleave = () => (says.textContent = hint);
  return [chart, says];
}

function byArtist(rows) {
  if (!rows.length) return holding("p", "faint", "No artist is named for these pictures.");
  const lines = rows.slice(0, SHOWN_ARTISTS).map((row) => {
    const parts = [holding("span", "", row[0]), element("span", "meter"), holding("span", "figure", `${row[1]} of ${row[2]}`)];
    const line = holding("li", row[2] < FEW ? "few" : "", parts);
    line.title = told(row);
    return styled(line, { share: share(row) });
  });
  const rest = rows.length > SHOWN_ARTISTS && holding("li", "faint", `and ${counted(rows.length - SHOWN_ARTISTS, "other")}`);
  return holding("ol", "artists", lines, rest);
}

export function shareCharts({ time, artists }) {
  return [
    holding("section", "", holding("h3", "", "Over time"), overTime(time)),
    holding("section", "", holding("h3", "", "By artist"), byArtist(artists)),
  ];
}
