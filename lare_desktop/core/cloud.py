"""Files that a cloud service lists, but has not put on the disk."""

import os

_WINDOWS_IN_CLOUD = 0x1000 | 0x40000 | 0x400000  # OFFLINE, RECALL_ON_OPEN, RECALL_ON_DATA_ACCESS
_MACOS_IN_CLOUD = 0x40000000  # SF_DATALESS


def is_placeholder(info: os.stat_result) -> bool:
    """True for a file that opening would download."""
    return bool(
        getattr(info, "st_file_attributes", 0) & _WINDOWS_IN_CLOUD
        or getattr(info, "st_flags", 0) & _MACOS_IN_CLOUD
    )
