export const openedDialog = () => document.querySelector(".dialog");

/** While a dialog is open the page behind it is inert. Afterwards the focus returns to where it was. */
export function holdFocusInDialogs() {
  let before;
  let wasOpen = false;
  let offered;
  new MutationObserver(() => {
    const dialog = openedDialog();
    if (Boolean(dialog) !== wasOpen) {
      wasOpen = Boolean(dialog);
      if (dialog) before = document.activeElement;
      for (const behind of document.querySelectorAll(".masthead, main")) behind.inert = wasOpen;
      if (!dialog) before?.focus({ preventScroll: true });
    }
    const first = dialog?.querySelector("[data-autofocus]") ?? dialog;
    const followsAnother = first !== offered && document.activeElement === dialog; // in the same frame
    if (dialog && (followsAnother || !dialog.contains(document.activeElement))) first.focus();
    offered = first;
  }).observe(document.body, { subtree: true, childList: true });
}
