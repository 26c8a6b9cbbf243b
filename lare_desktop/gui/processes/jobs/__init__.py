"""Work that the window hands to its processes, where that is more than one call of Library.

Nothing here imports Qt. The window imports these modules only to name their functions, so each
function imports what is heavy when it runs.
"""
