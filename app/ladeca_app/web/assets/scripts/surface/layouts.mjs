// A layout says where each picture's cell lies. It is a function of {count, width, height, size}, and returns
// {columns, width, height (of a cell), count (of cells), total (height), place(index), between(top, bottom)}.

const MARGIN = 8;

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

function rows(count, columns, width, height, padding) {
  return {
    count,
    columns,
    width,
    height,
    total: Math.ceil(count / columns) * height + 2 * padding,
    place: (index) => [MARGIN + (index % columns) * width, padding + Math.floor(index / columns) * height],
    between: (top, bottom) => [
      Math.max(0, Math.floor(top / height)) * columns,
      Math.min(count, Math.ceil(bottom / height) * columns),
    ],
  };
}
