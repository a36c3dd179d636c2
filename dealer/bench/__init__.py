"""Measures Dealer's speed on this machine: beside a YOLO detector, and live."""
