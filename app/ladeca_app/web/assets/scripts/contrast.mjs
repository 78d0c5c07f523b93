// One vocabulary on two sets of pictures. It draws plain data, and knows nothing of Dash or of the server.
import { button, counted, element, holding } from "./dom.mjs";
import { Surface } from "./surface/surface.mjs";

const SIDES = [0, 1];
const DOUBTFUL = "These pictures are unlike those among which the word was formed, so the count is doubtful.";

const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);

/**
 * Fill `host` with a comparison. It needs contrast.css and surface.css.
 *
 * comparison: {sides: [{name, count}, {name, count}], warnings: [sentence],
 *   rows: [{word, counts: [n, n], doubtful: [boolean, boolean]}]}, the largest difference first.
 * options.source(row, side): the word's members on side 0 or 1, as a source for the picture surface.
 * options.word: the word to show first. options.chosen(word): she has chosen another.
 * options.exportLink(row, side): where those members are exported, if they can be.
 * options.open(item, side, surface): she has clicked a picture. options.signal: ends it.
 */
export function drawContrast(host, { sides, warnings, rows }, { source, word, chosen, exportLink, open, signal }) {
  const share = (row, side) => row.counts[side] / sides[side].count;
  const largest = Math.max(...rows.flatMap((row) => SIDES.map((side) => share(row, side)))) || 1;
  const caption = element("p", "contrast-caption");

  const panes = SIDES.map((side) => {
    const [heading, note, room] = [element("h3", ""), element("span", "count"), element("div", "fill")];
    const look = (item) => open?.(item, side, surface);
    const surface = new Surface(room, {
      label: sides[side].name,
      size: 130,
      signal,
      click: look,
      actions: [{ name: "open", keys: ["Enter"], run: look }],
      point: (item) => (caption.textContent = [item?.title, item?.byline, item?.credit].filter(Boolean).join(" · ")),
    });
    const save = exportLink && button("Export these pictures", "#", { symbol: "download", square: true });
    const section = holding("section", `contrast-pane side-${side}`, holding("header", "", heading, note, save), room);
    return { section, heading, note, save, surface };
  });

  function bar(row, side) {
    const length = element("span", "contrast-length");
    length.style.width = `${(100 * share(row, side)) / largest}%`;
    const figures = [holding("span", "figure", percent(share(row, side))), holding("span", "count", row.counts[side].toLocaleString("en-GB"))];
    const doubt = element("span", "contrast-doubt", row.doubtful[side] ? { textContent: "?", title: DOUBTFUL } : {});
    return holding("span", `contrast-bar side-${side}`, holding("span", "", length), ...figures, doubt);
  }

  const buttons = rows.map((row) => {
    const line = element("button", "contrast-row", { onclick: () => (show(row), chosen?.(row.word)) });
    line.append(holding("span", "contrast-word", row.word), ...SIDES.map((side) => bar(row, side)));
    return line;
  });

  function show(row) {
    buttons.forEach((line, index) => (line.ariaPressed = rows[index] === row));
    panes.forEach(({ heading, note, save, surface }, side) => {
      heading.textContent = `“${row.word}” in ${sides[side].name}`;
      note.textContent = `${row.counts[side].toLocaleString("en-GB")} of ${counted(sides[side].count, "picture")}`;
      if (save) Object.assign(save, { href: exportLink(row, side), hidden: !row.counts[side] });
      surface.show(source(row, side));
    });
  }

  const key = SIDES.map((side) => holding("span", `side-${side}`, sides[side].name));
  const list = holding(
    "div",
    "contrast-list",
    ...warnings.map((warning) => element("p", "caution contrast-warning", { textContent: warning, role: "note" })),
    holding("div", "contrast-key", holding("span", "faint", "Largest differences first"), ...key),
    holding("div", "contrast-rows", ...buttons),
  );
  host.classList.add("contrast");
  host.replaceChildren(list, ...panes.map(({ section }) => section), caption);
  if (rows.length) show(rows.find((row) => row.word === word) ?? rows.find((row) => row.counts.every(Boolean)) ?? rows[0]);
}
