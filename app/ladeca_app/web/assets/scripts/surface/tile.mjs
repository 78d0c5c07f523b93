import { counted, element } from "../dom.mjs";

let made = 0;

/** A cell with one whole picture in it. The frame hugs the picture, and carries its marks and tools. */
export function makeTile(item, url, actions) {
  const tile = element("div", "tile", { id: `tile-${made++}`, role: "option", ariaLabel: item.title });
  tile.dataset.id = item.id;
  tile.style.setProperty("--aspect", item.aspect);

  const image = element("img", "", { src: url, alt: "", draggable: false });
  const frame = element("div", "tile-frame");
  frame.append(image, element("span", "tile-badge"));

  const tools = element("div", "tile-tools");
  for (const { name, label, hint } of actions.filter((action) => action.label)) {
    const title = hint ? `${label} (${hint})` : label;
    const button = element("button", `tool icon-${name}`, { title, ariaLabel: label, tabIndex: -1 });
    button.dataset.action = name;
    tools.append(button);
  }
  tile.append(frame, tools);
  return tile;
}

/** The label over a period of a timeline. */
export function makeHeading({ label, count, left, width }) {
  const textContent = width < 70 ? label.replace(/–\d+/, "") : label;
  const heading = element("span", "", { textContent, title: `${label}: ${counted(count, "picture")}` });
  Object.assign(heading.style, { left: `${left}px`, width: `${width}px` });
  return heading;
}
