"""A tab without a browser: it keeps the page's properties, and calls the callbacks as Dash's renderer does."""

import json
import time
from urllib.parse import urlsplit

import httpx

THUMBNAILS_IN_VIEW = 24
LOCATIONS = ("address", "_pages_location")


class TroubleError(Exception):
    """She would have seen an error."""


class Tab:
    def __init__(self, url):
        self.seconds = []
        self._http = httpx.Client(base_url=url, headers={"Origin": url.rstrip("/")}, timeout=120, trust_env=False)
        # Those with patterns for ids serve progress bars and filters.
        self._callbacks = [
            callback
            for callback in self.get("/_dash-dependencies").json()
            if not callback["clientside_function"] and not any("{" in part["id"] for part in _parts(callback))
        ]
        self._props, self._inside, self._cached = {}, {}, set()
        self._take_in(self.get("/_dash-layout").json(), None)

    def request(self, method, path, **options):
        start = time.perf_counter()
        response = self._http.request(method, path, **options)
        self.seconds.append(time.perf_counter() - start)
        if response.is_error:
            raise TroubleError(f"{response.status_code} for {path}: {response.text[:200]}")
        return response

    def get(self, path, **parameters):
        return self.request("GET", path, params=parameters)

    def widget(self, id_):
        return json.loads(self._props[id_]["data-props"])

    def look_at(self, listing, page=0):
        """The pictures on a page of a listing. Thumbnails are fetched once, as a browser would."""
        items = self.get(f"/listings/{listing['token']}/{page}").json() if page else listing["first"]
        for id_ in {item["id"] for item in items[:THUMBNAILS_IN_VIEW]} - self._cached:
            self.get(f"/pictures/{id_}/thumbnail")
            self._cached.add(id_)
        return items

    def go(self, link):
        path, query, fragment = urlsplit(link)[2:]
        place = {"pathname": path, "search": query and f"?{query}"} if path else {}
        self.change({id_: place | {"hash": f"#{fragment}"} for id_ in LOCATIONS})

    def click(self, id_, counter="n_clicks"):
        self.change({id_: {counter: (self._props[id_].get(counter) or 0) + 1}})

    def change(self, changes):
        """Set properties, by id, and call whatever depends on them."""
        changed = self._set(changes)
        for callback in self._callbacks:
            if causes := changed & {f"{part['id']}.{part['property']}" for part in callback["inputs"]}:
                self._call(callback, causes)

    def _set(self, changes):
        present = changes.keys() & self._props.keys()
        for id_ in present:
            self._props[id_] |= changes[id_]
        return {f"{id_}.{name}" for id_ in present for name in changes[id_]}

    def _call(self, callback, causes):
        if not all(part["id"] in self._props for part in callback["inputs"]):
            return
        outputs = [] if callback["no_output"] else callback["output"].strip(".").split("...")
        outputs = [dict(zip(("id", "property"), output.rsplit(".", 1), strict=True)) for output in outputs]
        body = {
            "output": callback["output"],
            "outputs": outputs[0] if len(outputs) == 1 and not callback["output"].startswith("..") else outputs,
            "changedPropIds": sorted(causes),
        }
        for side in ("inputs", "state"):
            body[side] = [p | {"value": self._props.get(p["id"], {}).get(p["property"])} for p in callback[side]]
        response = self.request("POST", "/_dash-update-component", json=body)
        if response.content:
            self._apply(response.json())

    def _apply(self, answer):
        changes, aside = answer.get("response", {}), answer.get("sideUpdate", {})
        self._set(aside | changes)
        for notice in aside.get("notices", {}).get("sendNotifications", []):
            if notice["color"] == "red":
                raise TroubleError(notice["message"])
        for id_, props in changes.items():
            if id_.endswith("-trouble") and props["children"]:
                raise TroubleError(props["children"])
            if "children" in props:
                self._drop(id_)
                self._start(self._take_in(props["children"], id_))
        if "destination" in aside:
            self.go(aside["destination"]["data"]["link"])
        if "refresh" in aside:
            self.change({"refresh": aside["refresh"]})

    def _drop(self, parent):
        for id_ in self._inside.pop(parent, []):
            self._drop(id_)
            self._props.pop(id_, None)

    def _take_in(self, tree, parent):
        """Returns the ids of the components in it."""
        if isinstance(tree, list):
            return [id_ for child in tree for id_ in self._take_in(child, parent)]
        if tree == "This cannot be shown":
            raise TroubleError(tree)
        props = tree.get("props", {}) if isinstance(tree, dict) else {}
        if "undelivered" in (props.get("className") or ""):
            raise TroubleError(props["children"])
        if not isinstance(id_ := props.get("id"), str):
            return self._take_in(list(props.values()), parent)
        self._props[id_] = props
        self._inside.setdefault(parent, []).append(id_)
        return [id_, *self._take_in(list(props.values()), id_)]

    def _start(self, ids):
        for callback in self._callbacks:
            if not callback["prevent_initial_call"] and any(part["id"] in ids for part in callback["inputs"]):
                self._call(callback, ())


def _parts(callback):
    return callback["inputs"] + callback["state"]
