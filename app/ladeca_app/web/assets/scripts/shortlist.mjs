/** A list of links that scrolls. When its page is made again, the chosen link is still in view. */
export function shortlist(host) {
  return () => requestAnimationFrame(() => host.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
}
