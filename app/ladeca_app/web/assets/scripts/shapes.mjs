// Matched regions and lines. Counterparts in two pictures share a number and a colour, and light up together.

const COLOURS = ["#ffd166", "#6ecbff", "#ff8fa3", "#8ce99a", "#d0a8ff", "#ffa94d", "#66e0d5", "#f1f3f5"];

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A shape is {x, y, radius} or {start, middle, end}, in fractions of the picture. */
export function drawShapes(shapes, aspect) {
  const [width, height] = aspect > 1 ? [100, 100 / aspect] : [100 * aspect, 100];
  const at = ([x, y]) => [x * width, y * height];

  function outline(shape, className) {
    if ("radius" in shape) {
      const [[cx, cy], [rx, ry]] = [at([shape.x, shape.y]), at([shape.radius, shape.radius])];
      return svg("ellipse", { class: className, cx, cy, rx, ry });
    }
    const [start, middle, end] = [shape.start, shape.middle, shape.end].map(at);
    const control = middle.map((value, axis) => 2 * value - (start[axis] + end[axis]) / 2); // so that it passes the middle
    return svg("path", { class: className, d: `M ${start} Q ${control} ${end}` });
  }

  const groups = shapes.map((shape, index) => {
    const [x, y] = at(shape.middle ?? [shape.x, shape.y]);
    const group = svg(
      "g",
      { class: "shape", color: COLOURS[index % COLOURS.length], "data-match": index },
      outline(shape, "halo"),
      outline(shape, "outline"),
      svg("text", { x, y }, String(index + 1)),
    );
    for (const type of ["pointerenter", "pointerleave"]) {
      group.addEventListener(type, () => {
        for (const other of document.querySelectorAll(".shape")) {
          other.classList.toggle("faded", type === "pointerenter" && other.dataset.match !== group.dataset.match);
        }
      });
    }
    return group;
  });
  return svg("svg", { class: "shapes", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...groups);
}
