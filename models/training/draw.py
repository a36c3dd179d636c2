"""Writes shards of training pictures: python -m models.training.draw NET FIRST_SEED SHARDS."""

from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from models.training.art import load_library
from models.training.samples import SAMPLERS
from models.training.stock import Stock

SHARD_SIZE = 5000


@click.command()
@click.argument("net", type=click.Choice(list(SAMPLERS)))
@click.argument("first_seed", type=int)
@click.argument("shards", type=int)
@click.option("--work", type=Path, default="build/training", help="Where the shards go.")
def main(net: str, first_seed: int, shards: int, work: Path) -> None:
    cv2.setNumThreads(1)
    work.mkdir(parents=True, exist_ok=True)
    library = load_library(work)
    for seed in range(first_seed, first_seed + shards):
        rng = Random(f"{net} {seed}")
        stock = Stock(rng, library)
        pictures, targets = zip(
            *(SAMPLERS[net](rng, stock) for _ in range(SHARD_SIZE)), strict=True
        )
        unfinished = work / f"unfinished-{net}-{seed}.npz"
        np.savez(unfinished, pictures=pictures, targets=targets)
        unfinished.rename(work / f"{net}-{seed}.npz")


if __name__ == "__main__":
    main()
