// What small controls need beyond their markup: menus that close, and buttons that copy.

/** A menu is a <details> (see parts.menu). It opens towards the side of the window that has room. */
export function runMenus() {
  const close = (except) => {
    for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
  };
  addEventListener("click", ({ target }) => {
    const menu = target.closest(".menu > summary")?.parentElement;
    close(menu);
    menu?.classList.toggle("upwards", menu.getBoundingClientRect().top > innerHeight / 2);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}

/** A click on an element with `data-copy` copies that text. */
export function runCopying() {
  addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    // Browsers keep the clipboard from a page that another computer serves without encryption.
    if (!isSecureContext) return prompt("Copy this:", button.dataset.copy);
    await navigator.clipboard.writeText(button.dataset.copy);
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), 2000);
  });
}
