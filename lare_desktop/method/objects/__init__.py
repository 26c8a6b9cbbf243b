"""The detector's boxes: how they are stored, scored, and chosen for a result."""

NAME = "objects"  # of the analyser, and of its findings in a library
VERSION = 1  # of the record and of the basis that packs it. Raise it if either changes
