"""The running table: devices, one writer, and those who watch."""
