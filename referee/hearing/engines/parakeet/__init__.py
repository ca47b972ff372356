"""NVIDIA's Parakeet, on onnxruntime."""
