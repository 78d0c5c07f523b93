// The frame with the details of the picture under the pointer.
import { element, holding } from "../dom.mjs";

const DWELL_MS = 120; // a pointer that only passes over opens nothing
const LINGER_MS = 90; // nor does the gap between two pictures close it
const SHARPEN_MS = 350;

/** A picture's caption, words, credit and record. */
export function recordOf(item, { record, words = [] }) {
  const entries = record.flatMap(([name, value]) => [holding("dt", "", name), holding("dd", "", value)]);
  return holding(
    "div",
    "record",
    holding("h3", "", item.title),
    holding("p", "faint", item.byline),
    holding("p", "credit", item.credit),
    holding("p", "its-words", words.map((name) => holding("span", "", name))),
    holding("dl", "", entries),
  );
}

/** Returns {element, show(item or undefined, side)}. `found` gets the picture's words, or nothing when it closes. */
export function detailFrame(source, found) {
  const frame = element("aside", "details", { hidden: true, ariaLabel: "Details of the picture" });
  let timer;
  let wanted;

  async function open(item, side) {
    const details = await source.details(item.id).catch(() => ({ record: [] }));
    if (item !== wanted) return;
    const [small, large] = source.files(item.id);
    const image = element("img", "", { src: small, alt: "" });
    frame.replaceChildren(holding("div", "details-picture", image), recordOf(item, details));
    Object.assign(frame, { hidden: false, className: `details ${side}` });
    found(details.words);
    timer = setTimeout(() => (image.src = large), SHARPEN_MS);
  }

  function close() {
    frame.hidden = true;
    found();
  }

  return {
    element: frame,
    show(item, side) {
      if (item === wanted) return;
      wanted = item;
      clearTimeout(timer);
      timer = item ? setTimeout(open, frame.hidden ? DWELL_MS : 0, item, side) : setTimeout(close, LINGER_MS);
    },
  };
}
