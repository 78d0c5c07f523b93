"""What the neural networks share: fetching published weights, writing them out as ONNX graphs, and running those."""

import os

# Both libraries read these once, on import, and report usage to their makers otherwise.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")  # on Windows it would ask her to be a developer
