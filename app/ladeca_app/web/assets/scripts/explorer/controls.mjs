import { element, holding } from "../dom.mjs";

/** One of a few choices, {value: [label, title]}. Returns the element, whose `choice` shows which is made. */
export function choices(label, options, chose) {
  const buttons = Object.entries(options).map(([value, [textContent, title = ""]]) =>
    element("button", "", { value, textContent, title, onclick: () => chose(value) }),
  );
  const group = Object.assign(holding("div", "choices", buttons), { role: "group", ariaLabel: label });
  return Object.defineProperty(group, "choice", {
    set: (value) => buttons.forEach((one) => (one.ariaPressed = one.value === value)),
  });
}

/** A field in which to type a word's name. Returns the element, whose `names` are those offered. */
export function finder(found) {
  const list = element("datalist", "", { id: "explorer-names" });
  const input = element("input", "", { type: "text", placeholder: "Find a word", ariaLabel: "Find a word" });
  input.setAttribute("list", list.id);
  input.dataset.key = "/";
  let names = [];
  input.onchange = () => {
    const typed = input.value.trim().toLowerCase();
    const like = (test) => names.find((name) => test(name.toLowerCase()));
    const name = typed && (like((name) => name === typed) ?? like((name) => name.includes(typed)));
    if (name) (input.value = ""), found(name);
  };
  return Object.defineProperty(holding("div", "finder", input, list), "names", {
    set(next) {
      names = next.toSorted((a, b) => a.localeCompare(b));
      list.replaceChildren(...names.map((value) => element("option", "", { value })));
    },
  });
}
