"""Puts a device's sightings into the table's own terms."""

from typing import assert_never

from dealer import sightings as seen
from dealer.table import reports
from dealer.table.facts import Certainty, Entry


def to_report(news: seen.OfCards) -> reports.Report:
    match news:
        case seen.Drawn():
            identity = _identity(news.reading)
            return reports.SeeCard(_entry(news), news.time, identity, news.zone, news.already_there)
        case seen.Read():
            return reports.RereadCard(_entry(news), _identity(news.reading))
        case seen.Moved():
            return reports.MoveCard(_entry(news), news.zone)
        case seen.Swept():
            return reports.Sweep(news.time, news.witnessed)
        case seen.Felt():
            return reports.FeelCard(_entry(news), news.time)
        case seen.NextPressed():
            return reports.PressNext()
        case seen.Slotted():
            return reports.SlotCard(news.time, news.hand, news.number, news.card, news.drawn)
        case seen.Burned():
            return reports.BurnCard(news.time, news.card, news.opens_shoe)
        case seen.Reported():
            return reports.EndHand(news.time, news.winner, news.pairs)
        case seen.Abandoned():
            return reports.AbandonHand()
        case seen.Interrupted():
            return reports.DoubtHand()
        case _:
            assert_never(news)


def _entry(news: seen.Drawn | seen.Read | seen.Moved | seen.Felt) -> Entry:
    return Entry(source=news.source, key=news.key)


def _identity(reading: seen.Reading) -> reports.Identity:
    unsure = Certainty.VALUE if reading.value_sure else Certainty.UNSURE
    return reports.Identity(reading.guesses, Certainty.SURE if reading.sure else unsure)
