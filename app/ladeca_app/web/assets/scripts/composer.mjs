// The field in which an expression is typed or clicked together (see combine.py).
import { element } from "./dom.mjs";
import { part, send } from "./widgets.mjs";

const SIGNS = [
  ["and", " & "],
  ["or", " | "],
  ["not", "~"],
  ["(", "("],
  [")", ")"],
];
const AFTER_A_WORD = /[^\s&|~(]\s*$/;
const BEING_TYPED = /[^&|~()"]*$/;

export function composer(host) {
  let props;
  const field = element("textarea", "", { rows: 3, spellcheck: false, ariaLabel: "Expression" });
  field.dataset.autofocus = "";
  field.placeholder = "sea & ~storm";
  part(host, "field").append(field);

  const before = () => field.value.slice(0, field.selectionStart);

  /** The beginning of a name at the cursor. It narrows the list, and a click completes it. */
  function begun() {
    const text = before().match(BEING_TYPED)[0].trimStart();
    return props.words.some(({ name }) => name === text.trim()) || !matching(text).length ? "" : text;
  }
  const matching = (text) => props.words.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));

  function insert(text, replaced = 0) {
    field.setRangeText(text, field.selectionStart - replaced, field.selectionEnd, "end");
    field.focus();
    changed();
  }
  /** Two words in a row would be a mistake, so an "and" goes between them. */
  function insertOperand(text, replaced = 0) {
    insert(AFTER_A_WORD.test(before().slice(0, before().length - replaced)) ? ` & ${text}` : text, replaced);
  }

  function offerWords() {
    const text = begun();
    const chips = matching(text).map(({ name, written }) =>
      element("button", "chip", { textContent: name, onclick: () => insertOperand(written, begun().length) }),
    );
    part(host, "words").replaceChildren(...chips);
  }
  function changed() {
    offerWords();
    send(props.store, { text: field.value });
  }
  field.addEventListener("input", changed);

  for (const [label, sign] of SIGNS) {
    const onclick = () => ("~(".includes(sign) ? insertOperand : insert)(sign);
    const button = part(host, "signs").appendChild(element("button", "button", { textContent: label, onclick }));
    if (label !== sign) button.append(element("kbd", "", { textContent: sign.trim(), ariaHidden: true }));
  }

  return (next) => {
    props = next;
    field.value = props.text;
    field.focus();
    offerWords();
  };
}
