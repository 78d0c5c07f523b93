"""Reading IIIF: Presentation API 2 and 3, and Image API 1.1, 2 and 3."""
