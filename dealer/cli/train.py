import sys
from pathlib import Path

import click

from dealer.cli import options
from dealer.store.deck import Confirmed, Deck
from dealer.yolo.data_set import count_pictures, holds_data_set, write_data_set
from dealer.yolo.training import starting_model, train_detector


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--pictures", type=click.IntRange(2, 10**6), default=10_000, help="Scenes to draw [10000]."
)
@click.option("--size", type=click.IntRange(64, 1920), default=640, help="In pixels [640].")
@click.option(
    "--epochs", type=click.IntRange(0), default=60, help="0 only writes the data set [60]."
)
@click.option(
    "--weights",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE.pt",
    help="A model to start from, in place of an untrained YOLO11n.",
)
@options.data
def train(
    folder: Path, pictures: int, size: int, epochs: int, weights: Path | None, data: Path
) -> None:
    """Write drawn scenes and your confirmed cards as a YOLO data set, and train on it."""
    # Loaded before the long part, so that what is missing is found at once.
    written, model = holds_data_set(folder), starting_model(weights) if epochs else None
    if written:
        click.echo(f"Using the data set that is in {folder} already.", err=True)
    else:
        _write(folder, pictures, size, Deck(data).load())
    click.echo(folder / "data.yaml")
    if epochs:
        click.echo("Training. Without a GPU, the default size takes days.", err=True)
        for file in train_detector(
            model, folder, epochs, size, lambda n: click.echo(f"Epoch {n} of {epochs}", err=True)
        ):
            click.echo(file)


def _write(folder: Path, pictures: int, size: int, captures: list[Confirmed]) -> None:
    files, count = (
        write_data_set(folder, pictures, size, captures),
        count_pictures(pictures, captures),
    )
    with click.progressbar(files, count, "Drawing", file=sys.stderr) as progress:
        for _ in progress:
            pass
    click.echo(f"{count} pictures, from {len(captures)} captures of your cards too.", err=True)
