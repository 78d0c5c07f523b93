"""SigLIP (Zhai et al. 2023) on ONNX Runtime: its image tower for descriptors, its text tower for phrases."""
