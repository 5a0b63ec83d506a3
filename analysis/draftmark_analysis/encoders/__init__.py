"""The two transformer encoders, served as int8 ONNX."""
