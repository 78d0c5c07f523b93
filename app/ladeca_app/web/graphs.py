"""A network of the library as the data that network.mjs draws."""

from collections.abc import Callable
from typing import Any

from ladeca.semantics.networks import layout


def network_data(graph: Any, link: Callable[[str], str] | None = None) -> dict[str, Any]:
    """For `widget("network", …)`. `link` gives the address to which a click on a node leads, from the node's id."""
    places = layout(graph)
    nodes = [
        {key: details[key] for key in ("kind", "label", "picture", "size")}
        | {"id": node, "place": [round(value, 3) for value in places[node]], "href": link and link(node)}
        for node, details in graph.nodes(data=True)
    ]
    edges = [
        {"from": first, "to": second, "relation": details["relation"], "weight": round(details["weight"], 3)}
        | {"sentence": " ".join(filter(None, [details["sentence"], details.get("stated")]))}
        for first, second, details in graph.edges(data=True)
    ]
    return {"nodes": nodes, "edges": edges}
