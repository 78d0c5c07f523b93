// The Compare page: contrast.mjs, with the pictures that the server holds (see comparisons.py).
import { inspect } from "./browsing.mjs";
import { drawContrast } from "./contrast.mjs";
import { fetchPage } from "./listing.mjs";

const chosen = new Map(); // by comparison, so that Back returns to the same word

export function comparison(host, signal) {
  return ({ token, pageSize, ...compared }) => {
    const source = (row, side) => ({
      count: row.counts[side],
      pageSize,
      thumbnail: ({ id }) => `/comparisons/${token}/${side}/pictures/${id}`,
      page: (number) => fetchPage(`/comparisons/${token}/${side}/${compared.rows.indexOf(row)}/${number}`),
    });
    drawContrast(host, compared, {
      source,
      signal,
      word: chosen.get(token),
      chosen: (word) => chosen.set(token, word),
      exportLink: (row, side) => `#export?${new URLSearchParams({ comparison: token, side, word: row.word })}`,
      open: (item, side, surface) => compared.sides[side].here && inspect(surface, "picture", item),
    });
  };
}
