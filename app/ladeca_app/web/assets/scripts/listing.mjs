// The app's source for the picture surface: a list of pictures that the server holds (see listings.py).
import { send } from "./widgets.mjs";

export const thumbnailUrl = (id) => `/pictures/${id}/thumbnail`;

export function listingSource({ token, count, pageSize, first }) {
  return {
    count,
    pageSize,
    thumbnail: (item) => thumbnailUrl(item.id),
    page: (number) => (number === 0 ? first : fetchPage(token, number)),
  };
}

async function fetchPage(token, number) {
  const response = await fetch(`/listings/${token}/${number}`);
  if (response.status === 410) send("refresh"); // the server was restarted: have the page made again
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
