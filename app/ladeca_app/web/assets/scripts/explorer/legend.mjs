// The semantic fields beside the map, each in the colour that its words have there.
import { button, holding, styled } from "../dom.mjs";

const HUES = [75, 320, 195, 20, 110, 290, 50, 350]; // green means selected, and blue is for the lines

export const hueOf = (index) => HUES[index % HUES.length] + 9 * (Math.floor(index / HUES.length) % 3);

/** Each word's hue. Of several fields, the first counts. */
export const wordHues = (fields) =>
  new Map(fields.flatMap(({ words }, index) => words.map((name) => [name, hueOf(index)])).toReversed());

/** options: light(names or nothing), choose(names), and edit(field), a link, if she may. */
export function legend(fields, { light, choose, edit }) {
  return fields.map((field, index) => {
    const name = holding("button", "field-name", holding("span", "", field.name), holding("span", "count", `${field.words.length}`));
    Object.assign(name, { title: field.words.join(", "), onclick: () => choose(field.words) });
    const row = holding("li", "", name, edit && button(`Edit the field ${field.name}`, edit(field), { symbol: "edit", square: true }));
    Object.assign(row, { onpointerenter: () => light(field.words), onpointerleave: () => light() });
    return styled(row, { hue: hueOf(index) });
  });
}
