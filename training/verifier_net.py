"""Whisper in PyTorch, as convert.py lays it out, with low-rank additions to all that the encoder computes."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from voice_ref._hearing.recognisers.whisper.convert import HEAD_WIDTH
from voice_ref._hearing.recognisers.whisper.network import silence_bias
from voice_ref._hearing.recognisers.whisper.phones import SYMBOLS
from voice_ref._hearing.recognisers.whisper.tokens import START

_RANK = 32
_PHONE_WIDTH = 256
_ENCODER_PARTS = (*(f"self_attn.{part}_proj" for part in ("q", "k", "v", "out")), "fc1", "fc2")
_DECODER_PARTS = ("encoder_attn.k_proj", "encoder_attn.v_proj")


class Verifier(nn.Module):
    def __init__(self, weights, silence):
        """`silence` is the stock encoder's summary of an empty window."""
        super().__init__()
        self._weights = weights
        self._frozen = {}
        self._encoder = weights.layers("encoder")
        self._decoder = weights.layers("decoder")
        self._silence = torch.from_numpy(silence).bfloat16()
        self._adapted = [f"{layer}.{part}" for layer in self._encoder for part in _ENCODER_PARTS]
        self._adapted += [f"{layer}.{part}" for layer in self._decoder for part in _DECODER_PARTS]
        shapes = [self._stock(f"{name}.weight").shape for name in self._adapted]
        self.down = nn.ParameterList(torch.randn(_RANK, wide) / wide**0.5 for _, wide in shapes)
        self.up = nn.ParameterList(torch.zeros(tall, _RANK) for tall, _ in shapes)
        # Tokens of its own tell the decoder to write bare words in lower case, most of which are one token.
        self.prompt = nn.Parameter(self._stock("decoder.embed_tokens.weight")[list(START)].float())
        width = shapes[0][1]
        self.phones = nn.Sequential(
            nn.Linear(width, _PHONE_WIDTH), nn.GELU(), nn.Linear(_PHONE_WIDTH, len(SYMBOLS))
        )

    def addition(self):
        """What convert.py merges into the published weights."""
        parts = {"prompt": self.prompt} | {
            f"phones.{name}": part for name, part in self.phones.named_parameters()
        }
        for name, down, up in zip(self._adapted, self.down, self.up, strict=True):
            parts |= {f"{name}.weight.down": down, f"{name}.weight.up": up}
        return {name: part.detach().numpy().astype(np.float16) for name, part in parts.items()}

    def forward(self, mel, tokens):
        """The phones' log odds at each frame, and the decoder's state after the prompt and each token."""
        with torch.no_grad():
            for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
                kernel = self._stock(f"{name}.weight")
                offset = self._stock(f"{name}.bias")
                mel = functional.gelu(functional.conv1d(mel, kernel, offset, stride, 1))
        x = (mel.transpose(1, 2) + self._stock("encoder.embed_positions.weight")[: mel.shape[2]]).contiguous()
        bias = torch.from_numpy(silence_bias(x.shape[1])).bfloat16()
        silence = iter(self._silence)

        def memory(x, name):
            return [
                torch.cat(
                    [next(silence).expand(len(x), -1, -1, -1), self._heads(x, f"{name}.{part}_proj")], 2
                )
                for part in "kv"
            ]

        for layer in self._encoder:
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            x = x + self._attend(normed, f"{layer}.self_attn", *memory(normed, f"{layer}.self_attn"), bias)
            x = self._feed_forward(x, layer)
        sound = self._norm(x, "encoder.layer_norm")
        prompt = self.prompt.bfloat16().expand(len(tokens), -1, -1)
        x = torch.cat([prompt, self._stock("decoder.embed_tokens.weight")[tokens]], 1)
        x = x + self._stock("decoder.embed_positions.weight")[: x.shape[1]]
        earlier = torch.full((x.shape[1],) * 2, -1e4).triu(1).bfloat16()
        for layer in self._decoder:
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            own = (self._heads(normed, f"{layer}.self_attn.{part}_proj") for part in "kv")
            x = x + self._attend(normed, f"{layer}.self_attn", *own, earlier)
            normed = self._norm(x, f"{layer}.encoder_attn_layer_norm")
            x = x + self._attend(
                normed, f"{layer}.encoder_attn", *memory(sound, f"{layer}.encoder_attn"), bias
            )
            x = self._feed_forward(x, layer)
        with torch.autocast("cpu", torch.bfloat16):
            phones = self.phones(sound)
        return phones.float(), self._norm(x, "decoder.layer_norm")[:, len(START) - 1 :]

    def token_odds(self, states):
        return functional.linear(states, self._stock("decoder.embed_tokens.weight")).float()

    def _stock(self, name):
        if name not in self._frozen:
            self._frozen[name] = (
                torch.from_numpy(self._weights[name]).bfloat16() if name in self._weights else None
            )
        return self._frozen[name]

    def _linear(self, x, name):
        rows = x.flatten(0, 1)
        y = functional.linear(rows, self._stock(f"{name}.weight"), self._stock(f"{name}.bias"))
        if name in self._adapted:
            n = self._adapted.index(name)
            y = y.addmm_(rows @ self.down[n].bfloat16().T, self.up[n].bfloat16().T)
        return y.unflatten(0, x.shape[:2])

    def _norm(self, x, name):
        return functional.layer_norm(
            x, x.shape[-1:], self._stock(f"{name}.weight"), self._stock(f"{name}.bias")
        )

    def _heads(self, x, name):
        return self._linear(x, name).unflatten(-1, (-1, HEAD_WIDTH)).transpose(1, 2)

    def _attend(self, x, name, keys, values, bias):
        scores = (self._heads(x, f"{name}.q_proj") * HEAD_WIDTH**-0.5) @ keys.transpose(2, 3) + bias
        return self._linear((scores.softmax(-1) @ values).transpose(1, 2).flatten(2), f"{name}.out_proj")

    def _feed_forward(self, x, layer):
        hidden = functional.gelu(self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return x + self._linear(hidden, f"{layer}.fc2")
