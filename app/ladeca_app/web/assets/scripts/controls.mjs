// What small controls need beyond their markup: menus that close, and buttons that copy.

/** A menu is a <details> (see parts.menu). It opens towards the side of the window that has room. */
export function runMenus() {
  const close = (except) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (menu === except) continue;
      if (menu.contains(document.activeElement)) menu.querySelector("summary").focus(); // a dialog gives it back there
      menu.open = false;
    }
  };
  addEventListener("click", ({ target }) => {
    const menu = target.closest(".menu > summary")?.parentElement;
    close(menu);
    menu?.classList.toggle("upwards", menu.getBoundingClientRect().top > innerHeight / 2);
  });
  addEventListener("keyup", ({ key, target }) => key === "Tab" && close(target.closest(".menu")));
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [...(event.target.closest(".menu[open]")?.querySelectorAll("summary, a") ?? [])];
    if (!step || !stops.length) return;
    event.preventDefault();
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  });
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
