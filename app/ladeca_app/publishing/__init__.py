"""The explorer, or a comparison, as a static site. It holds only what the user chose to publish."""

from ladeca_app.publishing.records import Choices, publishable_fields, usual_fields
from ladeca_app.publishing.sites import publish_comparison, publish_explorer

__all__ = ["Choices", "publish_comparison", "publish_explorer", "publishable_fields", "usual_fields"]
