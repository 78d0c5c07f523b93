// What a classifier points at: a veil over the pixels that are not meant, and boxes with captions.
import { element } from "./dom.mjs";

function placed(className, [left, top, right, bottom]) {
  const node = element("div", className);
  node.style.inset = [top, 1 - right, 1 - bottom, left].map((edge) => `${100 * edge}%`).join(" ");
  return node;
}

/** `within` is the described part of the scan. The veil and the boxes are in fractions of that. */
export function drawOverlay({ within, veil, boxes }) {
  const overlay = placed("overlay", within);
  if (veil) overlay.appendChild(element("div", "overlay-veil")).style.maskImage = `url("${veil}")`;
  for (const { box, caption } of boxes) {
    const frame = overlay.appendChild(placed("overlay-box", box));
    frame.classList.toggle("low", box[1] >= 0.5);
    frame.classList.toggle("right", box[0] >= 0.5);
    if (caption) frame.append(element("span", "", { textContent: caption }));
  }
  return overlay;
}
