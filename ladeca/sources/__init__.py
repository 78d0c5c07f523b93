"""From folders and catalogues to pictures with records."""
