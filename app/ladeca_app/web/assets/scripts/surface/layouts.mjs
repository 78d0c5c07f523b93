// A layout says where each picture's cell lies. It is a function of {count, width, height, size}, and returns
// {columns, width, height (of a cell), count (of cells), total (height), place(index), within({top, bottom, left, right})}.
// One that may be wider than the view adds its `span`, and one with labelled columns its `headings`.

const MARGIN = 8;
const HEADING = 26;
const SMALLEST_IN_TIME = 26; // a year must fit above it
const BETWEEN_PERIODS = 5;

const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, step) => from + step);

/** Rows of equal cells, about `size` wide. */
export function grid({ count, width, size }) {
  const columns = Math.max(1, Math.round((width - 2 * MARGIN) / size));
  const side = (width - 2 * MARGIN) / columns;
  return rows(count, columns, side, Math.round(side * 0.94), MARGIN);
}

/** One row, with as many pictures as fit. */
export function strip({ count, width, height }) {
  const columns = Math.max(1, Math.floor((width - 2 * MARGIN) / (height * 0.9)));
  return rows(Math.min(count, columns), columns, (width - 2 * MARGIN) / columns, height, 0);
}

/** A Kohonen wall. Its number of columns is fixed, since each picture must keep its neighbours. */
export function wall(columns) {
  return ({ count, width, size }) => {
    const side = size * 0.6;
    const span = Math.max(width, columns * side + 2 * MARGIN);
    return { ...rows(count, columns, side, side * 0.94, MARGIN, (span - columns * side) / 2), span, centred: true };
  };
}

/** Periods [{label, count}] side by side, each with its pictures hanging from it. */
export function timeline(periods) {
  const fullest = Math.max(...periods.map(({ count }) => count));
  return ({ count, width, height, size }) => {
    const share = (width - 2 * MARGIN) / periods.length;
    const roomy = Math.min(size, share - BETWEEN_PERIODS, (height - 2 * HEADING) / fullest); // a few may be larger
    const side = Math.max(size * 0.32, SMALLEST_IN_TIME, roomy);
    const columns = Math.max(1, Math.floor((share - BETWEEN_PERIODS) / side));
    const pitch = Math.max(share, side + BETWEEN_PERIODS);
    let end = 0;
    const blocks = periods.map((period, number) => {
      const left = MARGIN + number * pitch + (pitch - columns * side) / 2;
      const first = (end += period.count) - period.count;
      return { ...period, first, left, cells: rows(period.count, columns, side, side * 0.94, HEADING, left) };
    });
    return {
      count,
      columns,
      width: side,
      height: side * 0.94,
      span: periods.length * pitch + 2 * MARGIN,
      total: Math.max(0, ...blocks.map(({ cells }) => cells.total)),
      headings: blocks.map(({ label, count, left }) => ({ label, count, left, width: columns * side })),
      place(index) {
        const { cells, first } = blocks.findLast(({ first }) => first <= index);
        return cells.place(index - first);
      },
      within: (view) => blocks.flatMap(({ cells, first }) => cells.within(view).map((index) => first + index)),
    };
  };
}

function rows(count, columns, width, height, padding, indent = MARGIN) {
  return {
    count,
    columns,
    width,
    height,
    total: Math.ceil(count / columns) * height + 2 * padding,
    place: (index) => [indent + (index % columns) * width, padding + Math.floor(index / columns) * height],
    within({ top, bottom, left, right }) {
      const across = range(
        Math.max(0, Math.floor((left - indent) / width)),
        Math.min(columns, Math.ceil((right - indent) / width)),
      );
      return range(Math.max(0, Math.floor((top - padding) / height)), Math.ceil(bottom / height))
        .flatMap((row) => across.map((column) => row * columns + column))
        .filter((index) => index < count);
    },
  };
}

/** The layout that a listing asks for, if any. See arranging.py. */
export const layoutOf = ({ columns, periods }) => (columns ? wall(columns) : periods?.length ? timeline(periods) : undefined);
