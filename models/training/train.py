"""Trains one network on the drawn shards: python -m models.training.train NET STEPS."""

import time
from pathlib import Path

import click
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from dealer.paths import MODELS
from dealer.pictures import Floats, Image
from models.training.draw import SHARD_SIZE
from models.training.nets import RECIPES, Recipe

_CHECKPOINT_EVERY = 250


class Shards:
    """Every shard of one network, including those drawn while training runs."""

    def __init__(self, work: Path, net: str) -> None:
        self._work, self._net = work, net
        self._loaded: dict[Path, tuple[Image, Floats]] = {}
        self._rng = np.random.default_rng()
        self.refresh()
        if not self._loaded:
            raise click.ClickException(f"No {net} shards in {work}: run models.training.draw.")

    def refresh(self) -> None:
        for file in set(self._work.glob(f"{self._net}-*.npz")) - set(self._loaded):
            with np.load(file) as shard:
                self._loaded[file] = shard["pictures"], shard["targets"]

    def batch(self, recipe: Recipe) -> tuple[Tensor, Tensor]:
        shards = list(self._loaded.values())
        chosen = [
            (shards[shard], row)
            for shard, row in self._rng.integers((len(shards), SHARD_SIZE), size=(recipe.batch, 2))
        ]
        pictures, targets = (
            np.stack([shard[part][row] for shard, row in chosen]) for part in (0, 1)
        )
        return torch.from_numpy(recipe.to_input(pictures)), torch.from_numpy(targets).float()


def export(model: nn.Module, example: Tensor, file: Path, *, any_size: bool) -> None:
    axes = {0: "batch", 2: "height", 3: "width"} if any_size else {0: "batch"}
    torch.onnx.export(
        model.eval(),
        (example[:1].contiguous(),),
        file,
        input_names=["pictures"],
        output_names=["output"],
        dynamic_axes={"pictures": axes, "output": axes},
        opset_version=17,
        dynamo=False,
    )


def load_shipped(model: nn.Module, file: Path) -> None:
    """Export folds each convolution's batch norm into it, so the norm is left only the bias."""
    graph = onnx.load(file).graph
    stored = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    weighted = [node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm")]
    layers = [layer for layer in model.modules() if hasattr(layer, "weight")]
    model.load_state_dict(stored, strict=False)
    for place, layer in enumerate(layers):
        if isinstance(layer, nn.Conv2d | nn.Linear):
            node = weighted.pop(0)
            weight, *bias = (stored[name] for name in node.input[1:])
            layer.weight.data.copy_(weight.T if node.op_type == "MatMul" else weight)
            if bias:
                (layers[place + 1] if layer.bias is None else layer).bias.data.copy_(bias[0])


@click.command()
@click.argument("net", type=click.Choice(list(RECIPES)))
@click.argument("steps", type=int)
@click.option("--work", type=Path, default="build/training", help="Shards and checkpoints.")
@click.option("--rate", default=4e-3, help="Highest learning rate.")
@click.option("--resume", is_flag=True, help="Start from the last checkpoint's weights.")
@click.option("--refine", is_flag=True, help="Start from the shipped weights; use a low --rate.")
@click.option("--threads", default=1)
@click.option("--bfloat16", is_flag=True, help="Faster on processors that have it.")
def main(
    net: str,
    steps: int,
    work: Path,
    rate: float,
    resume: bool,
    refine: bool,
    threads: int,
    bfloat16: bool,
) -> None:
    torch.set_num_threads(threads)
    recipe, shards, checkpoint = RECIPES[net], Shards(work, net), work / f"{net}.pt"
    model = recipe.build().to(memory_format=torch.channels_last)
    if refine:
        load_shipped(model.eval(), MODELS / f"{net}.onnx")
        # The first layers see only edges and inks, and cost a third of each step.
        model[:2].requires_grad_(False)
    if resume:
        model.load_state_dict(torch.load(checkpoint))
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=0.04, fused=True)
    started, summed_loss = time.monotonic(), 0.0
    for step in range(1, steps + 1):
        optimiser.param_groups[0]["lr"] = rate * min(step / 200, 1, 1.25 * (1 - step / steps))
        inputs, targets = shards.batch(recipe)
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            outputs = model(inputs)
        loss = recipe.loss(outputs.float(), targets)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        summed_loss += loss.item()
        if step % _CHECKPOINT_EVERY == 0:
            elapsed = time.monotonic() - started
            click.echo(f"step {step}: loss {summed_loss / _CHECKPOINT_EVERY:.3f}, {elapsed:.0f} s")
            summed_loss = 0
            torch.save(model.state_dict(), checkpoint)
            shards.refresh()
    torch.save(model.state_dict(), checkpoint)
    export(model, inputs, MODELS / f"{net}.onnx", any_size=recipe.any_size)


if __name__ == "__main__":
    main()
