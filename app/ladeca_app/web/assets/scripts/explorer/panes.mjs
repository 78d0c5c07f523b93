// Three views, one above two, with bars between them that can be dragged.
import { clamp, drag, element, holding, styled } from "../dom.mjs";

const SNAP = 0.06; // closer than this to an edge, a view takes all the room
const STEP = 0.08;

/** Returns {element, show([upper share, left share])}. `resized` gets the shares that she asks for. */
export function panes(upper, left, right, resized) {
  let shares;
  function bar(axis, ariaLabel) {
    const ariaOrientation = axis ? "vertical" : "horizontal";
    const title = "Drag to resize; double-click to give one view all the room";
    const handle = element("div", `divider ${ariaOrientation}`, { role: "separator", tabIndex: 0, ariaLabel, ariaOrientation, title });
    const set = (share) => resized(shares.with(axis, share < SNAP ? 0 : share > 1 - SNAP ? 1 : share));
    handle.onpointerdown = (event) => {
      const [from, { clientWidth, clientHeight }] = [shares[axis], whole];
      handle.setPointerCapture(event.pointerId);
      drag(event, (dx, dy) => set(from + (axis ? dx / clientWidth : dy / clientHeight)));
    };
    handle.ondblclick = () => set(shares[axis] % 1 ? 1 - axis : 0.5);
    handle.onkeydown = ({ key }) => {
      const step = { ArrowUp: -STEP, ArrowLeft: -STEP, ArrowDown: STEP, ArrowRight: STEP }[key];
      if (step) set(clamp(shares[axis] + step, 0, 1));
    };
    return handle;
  }
  const bars = [bar(0, "Height of the vocabulary"), bar(1, "Width of the closest pictures")];
  const whole = holding("div", "views", upper, bars[0], holding("div", "lower-views", left, bars[1], right));
  return {
    element: whole,
    show(next) {
      shares = next;
      const [up, across] = shares.map((share) => Math.round(100 * share));
      styled(whole, { upper: `${up}fr`, lower: `${100 - up}fr`, left: `${across}fr`, right: `${100 - across}fr` });
      [bars[0].ariaValueNow, bars[1].ariaValueNow] = [up, across];
    },
  };
}
