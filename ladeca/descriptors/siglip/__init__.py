"""SigLIP (Zhai et al. 2023) on ONNX Runtime: its image tower for descriptors, its text tower for phrases."""

import os

# Both libraries read these once, on import, and report usage to their makers otherwise.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
