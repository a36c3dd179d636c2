"""The shoe view: cards pass the camera one at a time, and each is reported once."""

from dataclasses import replace

from dealer.sightings import Reading
from dealer.vision.cloth import is_card_sized
from dealer.vision.seen import SeenCard
from dealer.vision.tracking import Track, Tracker, assign
from dealer.vision.watcher import Glance

_ASK_AFTER = 1.2
"""Seconds for which a card may lie still and unsure before the dealer is asked."""
# Nobody takes a card away and shows another in the same place faster than this. A card in motion
# is given longer, because it may be travelling on behind a hand.
_QUICKEST_SWAP, _QUICKEST_SWAP_IN_MOTION = 0.22, 0.45
_LONGEST_SLIP = 10
_LONGEST_COVER = 20
_CONTESTED_VOTES = 6
_CLEAR = 0.7


class _Passage(Track):
    def __init__(self, seen: SeenCard, glance: Glance) -> None:
        super().__init__(seen, glance)
        self.entry = self.centre = seen.centre
        self.velocity = 0j
        self.last_read = glance.time
        self.card_sized_frames = self.face_frames = 0
        self.rival: _Passage | None = None
        """A card already reported from the same place, of which this may be a second reading."""
        self.companions: set[_Passage] = set()
        """Tracks that have travelled with this one, and so may be the same card."""
        self.superseded = False
        """Later cards have come since, so it may only stay where it is or slide away."""
        self.lid: _Passage | None = None
        """The later card that came to rest on top of it."""
        self.left_by_edge = False
        self.before: _Passage | None = None
        """The card that had last left when this one came."""

    def expected(self, time: float) -> complex:
        return self.centre + self.velocity * min(time - self.last_seen, 0.1)

    def is_buried(self, cards: list[SeenCard]) -> bool:
        """A corner may peep out beside the card on top; with that one gone, this may be new."""
        lid = self.lid
        return lid is not None and not any(lid.evidence.chance_of(card) > 0.5 for card in cards)

    def could_be_uncovered_as(self, track: "_Passage") -> bool:
        unmoved = abs(track.place.shift_from(self.place)) < 0.03 * self.place.radius
        return bool(self.lid) and unmoved and self.evidence.chance_of(track.evidence) > 0.5

    def lies_under(self, card: SeenCard, time: float) -> bool:
        near = abs(self.expected(time) - card.corners[0].pose.centre) < 1.3 * self.place.radius
        return near and time - self.last_seen < 0.15

    def see(self, seen: SeenCard, glance: Glance) -> None:
        elapsed = glance.time - self.last_read
        if bool(seen.corners) == bool(self.place.corners) and elapsed > 0:
            self.velocity = seen.shift_from(self.place) / elapsed
        self.centre, self.last_read, self.lid = seen.centre, glance.time, None
        super().see(seen, glance)

    def glimpse(self, shape: SeenCard, glance: Glance) -> None:
        """The card is there, but no index can be made out."""
        self.card_sized_frames += is_card_sized(shape, glance)
        self.face_frames += is_card_sized(shape, glance) and not shape.face_down
        if not self.place.corners:
            self.see(shape, glance)
            return
        # Part of a card says little about its centre, so coast, but stay with the part.
        away = self.expected(glance.time) - shape.centre
        leash = max(self.place.radius - abs(shape.across), 0.2 * self.place.radius)
        self.centre = shape.centre + away * min(1, leash / max(abs(away), 1))
        self.last_seen = glance.time

    @property
    def here(self) -> SeenCard:
        return replace(self.place, centre=self.centre)

    @property
    def echoes_rival(self) -> bool:
        return bool(self.rival and self.evidence.chance_of(self.rival.evidence) > 0.1)

    @property
    def came_back(self) -> bool:
        """It left the way it came."""
        return self.left_by_edge and abs(self.centre - self.entry) < 1.2 * self.place.radius

    def is_heading_out(self, glance: Glance) -> bool:
        if abs(self.velocity) < self.place.radius:
            return False
        nose = self.velocity / abs(self.velocity) * 0.6 * self.place.radius
        ahead = self.centre + self.velocity / 30 + nose
        height, width = glance.frame.shape[:2]
        return not (0 < ahead.real < width and 0 < ahead.imag < height)


class ShoeTracker(Tracker):
    def __init__(self, source: str, first: Glance) -> None:
        super().__init__(source, first)
        self._tracks: list[_Passage] = []
        self._last_left: _Passage | None = None
        self._last_report = -float("inf")
        self._cards_pass_through: bool | None = None

    @property
    def undecided(self) -> bool:
        return any(not t.reported.sure and t.rested < _ASK_AFTER for t in self._tracks)

    def _follow(self, glance: Glance) -> None:
        # A blurred index says little about where its card is, so the card's shape goes first.
        clear = [card for card in glance.cards if card.corners[0].confidence > _CLEAR]
        self._follow_indices(clear, glance)
        self._follow_shapes(self._cloth.unread_shapes(glance, clear), glance)
        self._follow_indices([card for card in glance.cards if card not in clear], glance)
        for track in list(self._tracks):
            if track not in self._tracks:
                continue
            if not track.key:
                self._find_rival(track, glance.time)
            if track.last_seen == glance.time:
                self._consider(track, glance)
            elif self._has_left(track, glance):
                self._tracks.remove(track)
                self._close(track)
        if all(track.last_seen == glance.time or track.superseded for track in self._tracks):
            lasting = (t.here for t in self._tracks if t.evidence.looks or t.rested < 5)
            self._cloth.learn(glance, list(lasting))

    def _follow_indices(self, cards: list[SeenCard], glance: Glance) -> None:
        time = glance.time
        free = (t for t in self._tracks if t.last_seen < time and not t.is_buried(cards))
        pairs, new = assign(free, cards, lambda track, card: _cost(track, card, time))
        for track, card in pairs:
            track.see(card, glance)
        for card in sorted(new, key=lambda card: not card.reading.sure):
            # A doubtful index on a card already followed is a pip or a smudge of that card.
            under = next((track for track in self._tracks if track.lies_under(card, time)), None)
            if card.reading.sure or not under:
                self._start(card, glance)
            elif not under.key:
                under.evidence.add(card, glance.frame)

    def _find_rival(self, track: _Passage, time: float) -> None:
        """Two readings in one place are one card, unless they move apart or one persists."""
        if track.rival and track.rival.last_read == time and not track.overlaps(track.rival):
            track.rival = None
        for other in self._tracks:
            apart = abs(other.expected(time) - track.expected(time)) / other.place.radius
            if other.key and apart < 0.7 and time - other.last_read < 0.2:
                track.rival = other
            if other is not track and apart < 1.2 and not (other.key and other.rested > 0.2):
                track.companions.add(other)

    def _follow_shapes(self, shapes: list[SeenCard], glance: Glance) -> None:
        for shape in sorted(shapes, key=lambda shape: -shape.area):
            near = [
                (distance, track)
                for track in self._tracks
                if not (track.superseded and glance.time - track.last_read > 0.3)
                and (distance := abs(track.expected(glance.time) - shape.centre))
                < _reach(track, shape, glance)
            ]
            unseen = [pair for pair in near if pair[1].last_seen < glance.time]
            if unseen:
                min(unseen, key=lambda pair: pair[0])[1].glimpse(shape, glance)
            elif not near and is_card_sized(shape, glance):
                self._start(shape, glance).glimpse(shape, glance)

    def _start(self, seen: SeenCard, glance: Glance) -> _Passage:
        track = _Passage(seen, glance)
        track.before = self._last_left
        self._tracks.append(track)
        return track

    def _has_left(self, track: _Passage, glance: Glance) -> bool:
        unseen = glance.time - track.last_seen
        if unseen < 0.05:
            return False
        track.left_by_edge = track.is_heading_out(glance)
        if track.left_by_edge or (unseen > 0.3 and not self._is_a_card(track)):
            return True
        if unseen > _LONGEST_COVER and (track.superseded or not track.key):
            return True
        return self._cloth.is_bare(glance, track.here)

    def _consider(self, track: _Passage, glance: Glance) -> None:
        if track.key:
            self._improve(track, glance.time)
            for other in self._tracks:
                hidden = (
                    other.superseded and track.rested > 0.3 and glance.time - other.last_read > 0.3
                )
                if hidden and other is not track and track.overlaps(other):
                    other.lid = track
            return
        if track.rival and track.echoes_rival:
            if track.rival.last_read < glance.time and track.place.corners:
                track.rival.see(track.place, glance)
                self._tracks.remove(track)
            elif track.rested > _ASK_AFTER and track.evidence.reading().sure:
                self._enter_for_the_dealer_to_judge(track)
            return
        reading = track.evidence.reading(_CONTESTED_VOTES if track.rival else 2)
        waited = track.rested > _ASK_AFTER and self._is_a_card(track) and not track.place.face_down
        if reading.sure and any(other.could_be_uncovered_as(track) for other in self._tracks):
            self._enter_for_the_dealer_to_judge(track)
        elif reading.sure or waited:
            self._enter(track, reading, gone=False)

    def _close(self, track: _Passage) -> None:
        if not track.key and self._is_a_card(track):
            reading = track.evidence.reading(_CONTESTED_VOTES if track.rival else 1)
            twin = next((t for t in track.companions if t.key or t in self._tracks), None)
            if twin and not track.evidence.reading().sure:
                twin.face_frames += track.face_frames
            else:
                self._enter(track, reading, gone=True)
        track.companions.clear()
        if track.key:
            track.rival = None
            if track.left_by_edge and not track.came_back:
                self._cards_pass_through = True
            self._last_left, track.before = track, None

    def _conclude(self) -> None:
        while self._tracks:
            self._close(self._tracks.pop(0))

    def _is_a_card(self, track: _Passage) -> bool:
        evidence = track.evidence
        if track.rival and not track.key:
            return evidence.reading().sure and not track.echoes_rival
        if track.key or track.face_frames >= 2:
            return True
        if evidence.reading(1).sure or (evidence.looks >= 3 and evidence.presence > 0.95):
            return True
        # A back is a card only if it crossed the picture with no face shown meanwhile.
        crossed = track.left_by_edge and not track.came_back and track.card_sized_frames >= 3
        return crossed and self._last_report < track.first_seen

    def _enter_for_the_dealer_to_judge(self, track: _Passage) -> None:
        """Its name is clear, but not that it is a new card, and more looks will not tell."""
        reading = track.evidence.reading()
        self._enter(track, Reading(reading.guesses), gone=False)
        if track.key:
            track.reported = reading

    def _enter(self, track: _Passage, reading: Reading, *, gone: bool) -> None:
        repeat = self._is_a_return(track, gone)
        if repeat is None:
            return
        if repeat and track.before:
            track.key, track.reported = track.before.key, track.before.reported
            track.entry = track.before.entry
            track.evidence.absorb(track.before.evidence)
            return
        if track.before and track.before.came_back and track.before.reported.sure:
            self._cards_pass_through = False
        # Cards are reported in the order in which they passed, read or not.
        for other in list(self._tracks):
            passed_before = (
                other.first_seen < track.first_seen and other.last_seen < track.last_seen
            )
            if other.key:
                other.superseded = True
            elif passed_before and not other.overlaps(track) and other in self._tracks:
                self._tracks.remove(other)
                self._close(other)
        self._last_report = max(self._last_report, track.first_seen)
        self._report(track, reading, self._last_report)

    def _is_a_return(self, track: _Passage, gone: bool) -> bool | None:
        """Is this the card that has just left? None if only the way it leaves can tell."""
        before = track.before
        if not before or track.evidence.chance_of(before.evidence) < 0.1:
            return False
        gap = track.first_seen - before.last_seen
        where_it_left = abs(track.entry - before.centre) < 1.5 * before.place.radius
        quickest = _QUICKEST_SWAP if before.rested > 0.2 else _QUICKEST_SWAP_IN_MOTION
        if gap < quickest and (where_it_left or not before.left_by_edge):
            return True
        if not (before.came_back and where_it_left and gap < _LONGEST_SLIP):
            return False
        # It slipped back into the shoe, or else cards are being shown and taken away again.
        if self._cards_pass_through is None:
            return not track.came_back if gone else None
        return self._cards_pass_through


def _reach(track: _Passage, shape: SeenCard, glance: Glance) -> float:
    """How far from where it is expected a part of the card may turn up."""
    radius = max(track.place.radius, shape.radius, (glance.card_area or 0) ** 0.5 * 0.7)
    return float(radius * (1.2 if track.velocity or track.rested else 2))


def _cost(track: _Passage, card: SeenCard, time: float) -> float | None:
    if track.evidence.contradicts(card):
        return None
    moved = abs(card.shift_from(track.place)) / card.radius
    likeness = track.evidence.chance_of(card) if track.evidence.looks else 0.3
    distance = min(moved, abs(track.expected(time) - card.centre) / card.radius)
    if track.superseded:
        return distance + 0.1 if distance < 0.5 and likeness > 0.1 else None
    hidden_for = time - track.last_seen
    allowed = 0.9 if track.rested > 0.2 else 1.6
    if likeness > 0.5 and hidden_for > 0.1:
        allowed += 8 * hidden_for
    if track.reported.sure and likeness < 0.02 and distance > 0.4:
        return None
    return distance + (1 - likeness) if distance < allowed else None
