"""Photoshop's block of numbered resources, which JPEG, TIFF and PSD carry, and the IPTC in it."""

import struct
from collections import defaultdict

IPTC = 1028  # its number among the resources


def resources(block: bytes) -> dict[int, bytes]:
    found, start = {}, 0
    while block[start : start + 4].isalnum() and start + 12 <= len(block):
        number, name_length = struct.unpack_from(">HB", block, start + 4)
        start += 8 + name_length // 2 * 2  # names and contents are padded to an even length
        length = int.from_bytes(block[start : start + 4])
        found[number] = block[start + 4 : start + 4 + length]
        start += 4 + length + length % 2
    return found


def iptc_fields(block: bytes) -> dict[tuple[int, int], list[bytes]]:
    """By record and dataset. Pillow's own parser gives up on the padding that editors leave."""
    found, start = defaultdict(list), 0
    while start + 5 <= len(block) and block[start] == 0x1C:
        record, dataset, length = struct.unpack_from(">BBH", block, start + 1)
        start += 5
        if length >= 0x8000:  # then it counts the bytes of a longer number
            digits = length - 0x8000
            length, start = int.from_bytes(block[start : start + digits]), start + digits
        found[record, dataset].append(block[start : start + length])
        start += length
    return dict(found)
