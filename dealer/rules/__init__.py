"""Cards, games and pay tables. Pure: no clock, disk, thread or device."""
