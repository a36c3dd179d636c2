"""Bytes in, sightings out: the serial link, and one module a protocol."""
