"""Work that the window hands to its helper processes.

Nothing here imports Qt. The window imports these modules only to name their functions, so each
function imports what is heavy when it runs.
"""
