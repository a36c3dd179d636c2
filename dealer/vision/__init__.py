"""Frames in, sightings out. Knows cards, but no game."""
