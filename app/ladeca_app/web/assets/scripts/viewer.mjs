// One picture, to zoom into and move about, with its crop or its matched parts drawn on it.
import { cropFrame } from "./crop.mjs";
import { clamp, drag, element } from "./dom.mjs";
import { pictureUrls } from "./listing.mjs";
import { drawOverlay } from "./overlay.mjs";
import { drawShapes } from "./shapes.mjs";

const DEEPEST = 12;
const MARGIN = 14;

export function viewer(host, signal) {
  const sheet = host.appendChild(element("div", "viewer-sheet"));
  let aspect = 1;
  let shown;
  let view = { zoom: 1, x: 0, y: 0 }; // x and y: the sheet's centre, from the middle of the host

  function place({ zoom, x, y } = view) {
    const fitted = Math.min(host.clientWidth - 2 * MARGIN, (host.clientHeight - 2 * MARGIN) * aspect);
    const [width, height] = [fitted * zoom, (fitted * zoom) / aspect];
    const within = (shift, size, room) => clamp(shift, -Math.max(0, size - room) / 2, Math.max(0, size - room) / 2);
    view = { zoom, x: within(x, width, host.clientWidth), y: within(y, height, host.clientHeight) };
    Object.assign(sheet.style, {
      width: `${width}px`,
      height: `${height}px`,
      translate: `calc(${view.x}px - 50%) calc(${view.y}px - 50%)`,
    });
    host.classList.toggle("zoomed", zoom > 1);
  }

  function zoomBy(factor, event) {
    const box = host.getBoundingClientRect();
    const [x, y] = event ? [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2] : [0, 0];
    const zoom = clamp(view.zoom * factor, 1, DEEPEST);
    const growth = zoom / view.zoom;
    place({ zoom, x: x + (view.x - x) * growth, y: y + (view.y - y) * growth });
  }

  const wheel = (event) => {
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120) / 400), event);
  };
  host.addEventListener("wheel", wheel, { passive: false });
  host.addEventListener("dblclick", (event) => zoomBy(view.zoom > 1 ? 0 : 3, event));
  host.addEventListener("pointerdown", (event) => {
    const { x, y } = view;
    drag(event, (dx, dy) => place({ ...view, x: x + dx, y: y + dy }));
  });
  const pressed = (event) => {
    if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4, 0: 0 }[event.key];
    const move = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
    if (factor !== undefined) zoomBy(factor);
    else if (move && view.zoom > 1) {
      event.stopPropagation(); // the arrows would otherwise turn to the next picture
      place({ ...view, x: view.x + move[0], y: view.y + move[1] });
    }
  };
  document.addEventListener("keydown", pressed, { signal });
  const resizing = new ResizeObserver(() => place());
  resizing.observe(host);
  signal.addEventListener("abort", () => resizing.disconnect());

  return (props) => {
    aspect = props.aspect;
    // The thumbnail is at hand, and shows until the large picture covers it.
    const images = (props.files ?? pictureUrls(props.id)).map((src, large) =>
      element("img", "", { src, alt: large ? props.title : "", draggable: false }),
    );
    sheet.replaceChildren(...images);
    if (props.crop) sheet.append(cropFrame(props.crop, props.cropStore));
    if (props.overlay) sheet.append(drawOverlay(props.overlay));
    if (props.shapes) sheet.append(drawShapes(props.shapes, aspect));
    place(props.id === shown ? view : { zoom: 1, x: 0, y: 0 });
    shown = props.id;
  };
}
