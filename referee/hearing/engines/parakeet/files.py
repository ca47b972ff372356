"""The files of a Parakeet model's folder."""

PUBLISHED = ("config.json", "tokenizer.json", "model.safetensors")
CONVERTED = ("encoder.onnx", "encoder.bin", "decoder.onnx", "pieces.json", "lead-in.npz")
