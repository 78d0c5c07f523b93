// The bridge between Dash and the scripts. Dash writes `data-props`; a widget answers through a dcc.Store.

/**
 * Keep a widget running in each element that has `data-widget`.
 * A widget is a function (element, signal) that returns `update(props)`. The signal aborts when the element goes.
 */
export function mountWidgets(widgets) {
  const mounted = new Map();
  const sync = () => {
    for (const [host, { life }] of mounted) {
      if (!host.isConnected) {
        life.abort();
        mounted.delete(host);
      }
    }
    for (const host of document.querySelectorAll("[data-widget]")) {
      if (!mounted.has(host)) {
        const life = new AbortController();
        mounted.set(host, { life, update: widgets[host.dataset.widget](host, life.signal) });
      }
      const widget = mounted.get(host);
      if (widget.props !== host.dataset.props) {
        widget.props = host.dataset.props;
        widget.update(JSON.parse(widget.props));
      }
    }
  };
  new MutationObserver(sync).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-props"] });
  sync();
}

/** Hand data to Python. The time makes a repeated message count as a change. */
export function send(store, data = {}) {
  window.dash_clientside.set_props(store, { data: { ...data, time: Date.now() } });
}

/** The element in a widget that Python marked with `data-part`. */
export const part = (host, name) => host.querySelector(`[data-part="${name}"]`);
