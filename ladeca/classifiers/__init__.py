"""Classifiers: methods that sort pictures into given classes, explain their verdicts, and feed the words."""
