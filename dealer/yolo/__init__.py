"""Makes an Ultralytics card detector from Dealer's scenes and the host's own cards."""
