// Sliders with live results (see previews.py). While one is dragged, the server gets one question at a time.
import { element } from "./dom.mjs";
import { send } from "./widgets.mjs";

const PAUSE_MS = 60;
const UNITS = {
  share: { step: 0.01, write: (value) => `${Math.round(100 * value)}%` },
  signed: { step: 0.01, write: (value) => (value ? `${value > 0 ? "+" : "−"}${Math.abs(value).toFixed(2)}` : "as learned") },
  factor: { step: 0.1, write: (value) => (value === 1 ? "as learned" : `× ${value.toFixed(1)}`) },
};

export function dials(host, signal) {
  let store;
  let timer;

  function tell() {
    clearTimeout(timer);
    timer = undefined;
    const sliders = [...host.querySelectorAll("input")];
    send(store, { values: Object.fromEntries(sliders.map(({ name, valueAsNumber }) => [name, valueAsNumber])) });
  }
  function tellWhenFree() {
    if (document.querySelector(".preview[data-dash-is-loading]")) timer = setTimeout(tellWhenFree, PAUSE_MS);
    else tell();
  }
  host.addEventListener("input", () => (timer ??= setTimeout(tellWhenFree, PAUSE_MS)));
  host.addEventListener("change", tell); // at once, so that what she keeps is what the slider shows
  signal.addEventListener("abort", () => clearTimeout(timer));

  return (props) => {
    store = props.store;
    const rows = (folded) => props.dials.filter((dial) => dial.folded === folded).map(row);
    const fold = element("details", "", { hidden: !props.fold });
    fold.append(element("summary", "", { textContent: props.fold }), ...rows(true));
    host.replaceChildren(...rows(false), fold);
  };
}

function row({ name, label, value, low, high, unit, ends, hint }) {
  const { step, write } = UNITS[unit];
  const slider = element("input", "", { type: "range", name, min: low, max: high, step, value, ariaLabel: label });
  const figure = element("span", "count");
  const show = () => (figure.textContent = slider.ariaValueText = write(slider.valueAsNumber));
  slider.addEventListener("input", show);
  show();
  const dial = element("div", "dial", { title: hint });
  dial.append(element("span", "", { textContent: label }), figure, slider);
  dial.append(...(ends ?? []).map((textContent) => element("small", "faint", { textContent })));
  return dial;
}
