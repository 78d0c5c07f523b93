// The frame around the part of a scan that is described. Boxes are [left, top, right, bottom], in fractions.
import { clamp, drag, element } from "./dom.mjs";
import { send } from "./widgets.mjs";

const SIDES = ["left", "top", "right", "bottom"];
const HANDLES = [[0], [1], [2], [3], [0, 1], [2, 1], [0, 3], [2, 3]]; // the sides that each one moves
const SMALLEST = 0.05;
const NUDGE = 0.005;

/** With a `store`, the frame can be dragged, and sends each new box there. */
export function cropFrame(box, store) {
  const frame = element("div", store ? "crop editing" : "crop");
  const draw = () => {
    const [left, top, right, bottom] = box.map((side) => side * 100);
    frame.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  };
  draw();
  if (!store) return frame;

  function move(from, sides, shift) {
    box = from.map((place, side) => {
      if (!sides.includes(side)) return place;
      const [low, high] = side < 2 ? [0, from[side + 2] - SMALLEST] : [from[side - 2] + SMALLEST, 1];
      return clamp(place + shift[side % 2], low, high);
    });
    draw();
  }

  for (const sides of HANDLES) {
    const names = sides.map((side) => SIDES[side]).reverse();
    const ariaLabel = `Move the ${names.join(" ")} ${sides.length > 1 ? "corner" : "edge"}`;
    const handle = frame.appendChild(element("button", `crop-handle ${names.join(" ")}`, { ariaLabel }));
    handle.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      const [from, { width, height }] = [box, frame.parentElement.getBoundingClientRect()];
      drag(
        event,
        (dx, dy) => move(from, sides, [dx / width, dy / height]),
        () => send(store, { box }),
      );
    });
    handle.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!way) return;
      event.preventDefault();
      move(box, sides, [way[0] * NUDGE, way[1] * NUDGE]);
      send(store, { box });
    });
  }
  return frame;
}
