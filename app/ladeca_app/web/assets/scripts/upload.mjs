// Send a chosen or dropped file to the server as it is. dcc.Upload would pass it through a callback as text.
import { element } from "./dom.mjs";
import { send } from "./widgets.mjs";

export function upload(host) {
  const input = host.appendChild(element("input", "", { type: "file" }));
  return ({ url, store, accept, label }) => {
    Object.assign(input, { accept, ariaLabel: label });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      input.disabled = true;
      try {
        send(store, await (await fetch(url, { method: "POST", body: file })).json());
      } catch {
        send(store, { trouble: `LadeCA could not take “${file.name}”. Nothing was changed.` });
      }
      Object.assign(input, { disabled: false, value: "" });
    };
  };
}
