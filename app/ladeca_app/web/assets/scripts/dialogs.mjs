export const openedDialog = () => document.querySelector(".dialog");

/** While a dialog is open the page behind it is inert. Afterwards the focus returns to where it was. */
export function holdFocusInDialogs() {
  let before;
  let wasOpen = false;
  new MutationObserver(() => {
    const dialog = openedDialog();
    if (Boolean(dialog) !== wasOpen) {
      wasOpen = Boolean(dialog);
      if (dialog) before = document.activeElement;
      for (const behind of document.querySelectorAll(".masthead, main")) behind.inert = wasOpen;
      if (!dialog) before?.focus({ preventScroll: true });
    }
    if (dialog && !dialog.contains(document.activeElement)) (dialog.querySelector("[data-autofocus]") ?? dialog).focus();
  }).observe(document.body, { subtree: true, childList: true });
}
