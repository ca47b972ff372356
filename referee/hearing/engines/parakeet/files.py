"""The files that the makers publish, and those that converting leaves."""

CONFIG, TOKENIZER, CHECKPOINT = "config.json", "tokenizer.json", "model.safetensors"
ENCODER, PREDICTOR, JOINT, WEIGHTS = "encoder.onnx", "predictor.onnx", "joint.onnx", "weights.bin"

PUBLISHED = (CONFIG, TOKENIZER, CHECKPOINT)
CONVERTED = (CONFIG, TOKENIZER, WEIGHTS, ENCODER, PREDICTOR, JOINT)

REACH = 160  # rows of 80 ms: the most that the converted encoder hears at once, its cache included
