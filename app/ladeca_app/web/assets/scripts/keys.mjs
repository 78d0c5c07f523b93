// A control with `data-key` answers to that key. While a dialog is open, only its own controls do.
import { openedDialog } from "./dialogs.mjs";
import { typing } from "./dom.mjs";

/** A new page leaves the focus nowhere, or on the link that led to it. The pictures are then one arrow away. */
function enterPictures(event) {
  const first = [...document.querySelectorAll(".word[tabindex='0'], .surface:has(.tile)")].find((stop) => stop.offsetParent);
  if (!first || openedDialog()) return;
  event.preventDefault();
  first.focus();
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const undoing = event.key.toLowerCase() === "z";
    if (event.defaultPrevented || event.altKey || ((event.ctrlKey || event.metaKey) && !undoing)) return;
    if (event.target.matches("[aria-expanded=true], [data-expanded]")) return; // an open list takes Escape itself
    if (typing(event) && !(event.key === "Escape" && openedDialog())) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    if (event.key.startsWith("Arrow") && event.target.matches("body, .masthead *")) return enterPictures(event);
    const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const name = undoing && event.shiftKey ? "Shift+z" : key;
    const control = (openedDialog() ?? document).querySelector(`[data-key="${CSS.escape(name)}"]`);
    if (!control?.offsetParent) return;
    event.preventDefault();
    if (control.matches("input[type=text], input:not([type])")) control.select();
    else control.click();
  });
}
