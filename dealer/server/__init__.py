"""Flask on cheroot: the pages, the JSON API and the event stream."""
