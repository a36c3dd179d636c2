"""Writes shards of training pictures: python -m models.training.draw NET FIRST_SEED SHARDS."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from models.training.art import load_library
from models.training.mistakes import finder_mistakes
from models.training.pairs import joiner_sample
from models.training.samples import Sample, finder_sample, reader_sample, spotter_sample
from models.training.signs import sign_samples
from models.training.stock import Stock

SHARD_SIZE = 5000
Source = Callable[[Random, Stock], Iterator[Sample]]


def _repeated(draw: Callable[[Random, Stock], Sample]) -> Source:
    return lambda rng, stock: (draw(rng, stock) for _ in count())


SOURCES: dict[str, Source] = {
    "finder": _repeated(finder_sample),
    "reader": _repeated(reader_sample),
    "reader-mistakes": finder_mistakes,
    "joiner": _repeated(joiner_sample),
    "signer": sign_samples,
    "spotter": _repeated(spotter_sample),
}


@click.command()
@click.argument("net", type=click.Choice(list(SOURCES)))
@click.argument("first_seed", type=int)
@click.argument("shards", type=int)
@click.option("--work", type=Path, default="build/training", help="Where the shards go.")
def main(net: str, first_seed: int, shards: int, work: Path) -> None:
    cv2.setNumThreads(1)
    library = load_library(work)
    for seed in range(first_seed, first_seed + shards):
        rng = Random(f"{net} {seed}")
        drawn = islice(SOURCES[net](rng, Stock(rng, library)), SHARD_SIZE)
        pictures, targets = zip(*drawn, strict=True)
        unfinished = work / f"unfinished-{net}-{seed}.npz"
        np.savez(unfinished, pictures=pictures, targets=targets)
        unfinished.rename(work / f"{net}-{seed}.npz")


if __name__ == "__main__":
    main()
