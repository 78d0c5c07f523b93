// A heading over a list of pictures (see previews.py).
import { caption, inspect } from "./browsing.mjs";
import { listingSource } from "./listing.mjs";
import { Surface } from "./surface/surface.mjs";
import { part } from "./widgets.mjs";

export function preview(host, signal) {
  let token;
  // Within a dialog, a picture's own frame would take the place of her unfinished work.
  const open = (item) => host.closest(".dialog") || inspect(surface, "picture", item);
  const surface = new Surface(part(host, "pictures"), {
    label: "Pictures",
    size: Number(host.dataset.size),
    signal,
    click: open,
    actions: [{ name: "open", keys: ["Enter"], run: open }],
    point: caption(part(host, "caption"), ""),
    state: ({ example }) => ({ example }),
  });

  return ({ heading, listing, exportLink }) => {
    Object.assign(part(host, "export"), { hidden: !exportLink, href: exportLink ?? "#" });
    part(host, "heading").textContent = heading;
    if (token !== listing.token) surface.show(listingSource(listing));
    token = listing.token;
  };
}
