"""Turns OpenAI's Whisper weights into an int8 CTranslate2 model, without PyTorch."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open

from referee.core.clock import Floats
from referee.hearing.engines.whisper.model import WhisperModel

Weights: TypeAlias = Callable[[str], Floats]


def convert(source: Path, target: Path) -> None:
    """Reads a folder as the model hub serves it, and fills `target` with what `WhisperEngine` loads."""
    config, generation = _read_json(source / "config.json"), _read_json(source / "generation_config.json")
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    with safe_open(source / "model.safetensors", framework="numpy") as file:

        def weights(name: str) -> Floats:
            return np.asarray(file.get_tensor(f"model.{name}"), dtype=np.float32)

        _fill_encoder(spec.encoder, weights)
        _fill_decoder(spec.decoder, weights)

    spec.register_vocabulary(_vocabulary(_read_json(source / "tokenizer.json"), config["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    target.mkdir(parents=True, exist_ok=True)
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    WhisperModel(target).keep_silence(target)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _vocabulary(tokenizer: Any, size: int) -> list[str]:
    by_id = {index: token for token, index in tokenizer["model"]["vocab"].items()}
    by_id |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    named = [by_id[index] for index in range(len(by_id))]
    return named + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(named))]


def _fill_encoder(encoder: Any, weights: Weights) -> None:
    _fill_linear(encoder.conv1, weights, "encoder.conv1")
    _fill_linear(encoder.conv2, weights, "encoder.conv2")
    _fill_stack(encoder, weights, "encoder")


def _fill_decoder(decoder: Any, weights: Weights) -> None:
    decoder.embeddings.weight = decoder.projection.weight = weights("decoder.embed_tokens.weight")
    _fill_stack(decoder, weights, "decoder")
    for index, layer in enumerate(decoder.layer):
        name = f"decoder.layers.{index}.encoder_attn"
        _fill_attention(layer.attention, weights, name, fused=("q", "kv"))


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    """What the encoder and the decoder have in common."""
    stack.position_encodings.encodings = weights(f"{name}.embed_positions.weight")
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for index, layer in enumerate(stack.layer):
        prefix = f"{name}.layers.{index}"
        _fill_attention(layer.self_attention, weights, f"{prefix}.self_attn", fused=("qkv",))
        _fill_linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")
        _fill_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")


def _fill_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    no_bias = np.zeros_like(weights(f"{name}.q_proj.bias"))  # Whisper's keys have none
    for linear, parts in zip(attention.linear[:-1], fused, strict=True):
        linear.weight = np.concatenate([weights(f"{name}.{part}_proj.weight") for part in parts])
        linear.bias = np.concatenate(
            [no_bias if part == "k" else weights(f"{name}.{part}_proj.bias") for part in parts]
        )
    _fill_linear(attention.linear[-1], weights, f"{name}.out_proj")
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")


def _fill_linear(linear: Any, weights: Weights, name: str) -> None:
    linear.weight, linear.bias = weights(f"{name}.weight"), weights(f"{name}.bias")


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights(f"{name}.weight"), weights(f"{name}.bias")
