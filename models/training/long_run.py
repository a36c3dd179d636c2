"""Counts a tracker's faults on drawn coups: python -m models.training.long_run VIEW."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

import click

from dealer.rules.cards import PACK, Card
from dealer.rules.punto_banco import PuntoBanco
from dealer.scenes.dealing import ShoeScene, TableScene, play_out
from dealer.scenes.faces import Layout, Pack
from dealer.settings import Settings, View
from dealer.sightings import Drawn, Sighting
from dealer.vision.pipeline import Pipeline
from dealer.vision.recogniser import Recogniser
from models.training.art import Library, load_library

_COUPS_A_PACK = 2
_CLOTHS = ((58, 98, 26), (35, 30, 30), (120, 60, 25), (150, 185, 210), (40, 40, 130))


def _deal(rng: Random, library: Library, view: View) -> tuple[ShoeScene | TableScene, list[Card]]:
    """A new design of pack on a new cloth. One card in eight repeats the one before."""
    layout = rng.choice([Layout.STANDARD] * 3 + [Layout.JUMBO, Layout.STUDIO])
    four_index, french = rng.random() < 0.3, rng.random() < 0.15
    pack = Pack(rng, library.artwork(rng), layout, four_index=four_index, french=french)
    scene = (ShoeScene if view == "shoe" else TableScene)(rng, pack, rng.choice(_CLOTHS))
    dealt: list[Card] = []

    def draw() -> Card:
        dealt.append(dealt[-1] if dealt and rng.random() < 1 / 8 else rng.choice(PACK))
        return dealt[-1]

    for _ in range(_COUPS_A_PACK):
        coup = play_out(PuntoBanco(), draw)
        if isinstance(scene, ShoeScene):
            scene.deal([card for _, card in coup])
        else:
            scene.deal(coup, pause=0)
            scene.wait(1.7)
            scene.sweep(pile_rests=rng.choice([0, 0.8]))
            scene.wait(0.8)
    return scene, dealt


def _faults(dealt: Sequence[Card], seen: Sequence[Drawn]) -> Counter[str]:
    """Unsure cards may come late in the table view, so sure ones are matched in order first."""
    sure = [sighting.reading.best for sighting in seen if sighting.reading.sure]
    blocks = SequenceMatcher(None, dealt, sure, autojunk=False).get_matching_blocks()
    extra = max(0, len(seen) - len(dealt))
    unmatched = max(0, len(sure) - sum(block.size for block in blocks) - extra)
    return Counter(
        {
            "cards": len(dealt),
            "questions": sum(not sighting.reading.value_sure for sighting in seen),
            "for review": sum(s.reading.value_sure and not s.reading.sure for s in seen),
            "lost": max(0, len(dealt) - len(seen)),
            "doubled or invented": extra,
            "sure and wrong": unmatched,
        }
    )


@click.command()
@click.argument("view", type=click.Choice(["shoe", "table"]))
@click.option("--packs", default=50)
@click.option("--first-seed", default=0)
@click.option("--work", type=Path, default="build/training")
def main(view: View, packs: int, first_seed: int, work: Path) -> None:
    library, recogniser, totals = load_library(work), Recogniser(), Counter[str]()
    for seed in range(first_seed, first_seed + packs):
        scene, dealt = _deal(Random(f"long run {seed}"), library, view)
        pipeline, sightings = Pipeline(recogniser, view, Settings().zones), list[Sighting]()
        # The table view has no fast movement to follow, so half its frames are enough.
        for time, frame in scene.film.frames(scene.now + 0.3, every=1 if view == "shoe" else 2):
            sightings += pipeline.process(frame, time)
        seen = [s for s in sightings + pipeline.finish() if isinstance(s, Drawn)]
        faults = _faults(dealt, seen)
        totals.update(faults)
        if faults["lost"] or faults["doubled or invented"] or faults["sure and wrong"]:
            got = (f"{s.reading.best}{'' if s.reading.sure else '?'}@{s.time:.1f}" for s in seen)
            click.echo(f"Seed {seed}: dealt {' '.join(map(str, dealt))}, saw {' '.join(got)}")
    click.echo(", ".join(f"{name}: {count}" for name, count in totals.items()))


if __name__ == "__main__":
    main()
