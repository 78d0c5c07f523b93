// The app's source for the picture surface: a list of pictures that the server holds (see listings.py).
import { layoutOf } from "./surface/layouts.mjs";
import { send } from "./widgets.mjs";

export const thumbnailUrl = (id) => `/pictures/${id}/thumbnail`;
export const pictureUrls = (id) => [thumbnailUrl(id), `/pictures/${id}/view`];

export function listingSource({ token, count, pageSize, first, ...arranged }) {
  return {
    count,
    pageSize,
    layout: layoutOf(arranged),
    thumbnail: (item) => thumbnailUrl(item.id),
    page: (number) => (number === 0 ? first : fetchPage(`/listings/${token}/${number}`)),
  };
}

export async function fetchPage(url) {
  const response = await fetch(url);
  if (response.status === 410) send("refresh"); // the server was restarted: have the page made again
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
