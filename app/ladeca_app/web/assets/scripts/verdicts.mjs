// A classifier's pictures. A click asks why.
import { caption, inspect, offerSteps, sizeControl } from "./browsing.mjs";
import { listingSource } from "./listing.mjs";
import { Surface } from "./surface/surface.mjs";
import { part } from "./widgets.mjs";

export function verdicts(host, signal) {
  let classifier;
  const why = (item) => inspect(surface, "verdict", item, { classifier });
  const surface = new Surface(part(host, "pictures"), {
    label: "Verdicts",
    signal,
    actions: [
      { name: "why", label: "Why?", keys: ["Enter", "?"], hint: "Enter", run: why },
      { name: "open", label: "Look closely", keys: ["o"], hint: "O", run: (item) => inspect(surface, "picture", item) },
    ],
    click: why,
    point: caption(part(host, "caption"), "Click a picture to read why it got its verdict."),
  });
  sizeControl(part(host, "size"), [surface], { name: "verdicts", initial: 140, signal });
  offerSteps(surface);

  return (props) => {
    classifier = props.classifier;
    surface.show(listingSource(props.listing));
  };
}
