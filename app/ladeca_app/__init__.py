"""What people touch: the command line, the browser app and the demo."""
