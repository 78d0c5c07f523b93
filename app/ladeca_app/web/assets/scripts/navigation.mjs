// Links change the address without loading a page. The query says what a page shows, the fragment which dialog is open.

export function navigate(href, { replace = false } = {}) {
  const url = new URL(href, location.href).href.replace(/#$/, "");
  if (url === location.href) return;
  history[replace ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new PopStateEvent("popstate")); // dcc.Location listens for this
}

export function openDialog(name, pairs, options) {
  navigate(`#${name}?${new URLSearchParams(pairs)}`, options);
}

export function followLinks() {
  addEventListener("click", (event) => {
    if (event.target.matches(".dialog-shade")) return navigate("#");
    const link = event.target.closest("a[href^='/'], a[href^='#'], [data-href]");
    if (!link || link.download || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.dataset.href ?? link.getAttribute("href"), { replace: "replace" in link.dataset });
  });
}
