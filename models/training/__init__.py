"""Makes the shipped weights from drawn scenes. See models/README.md."""
