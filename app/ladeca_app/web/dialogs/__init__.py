"""One module a dialog. The address's fragment says which is open, so Back closes it and a link opens it."""
