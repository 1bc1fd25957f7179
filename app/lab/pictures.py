"""Small grey PNG pictures of digits and of the first layer's mask, dark on white."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from app.lab.digits import SIDE
from app.numerics.network import Flags

_TILES_ACROSS = 20
_FAINT = 16


def png(ink: NDArray[np.uint8]) -> bytes:
    height, width = ink.shape
    rows = np.pad(255 - ink, ((0, 0), (1, 0)))  # each row starts with its filter type, 0
    chunks = (
        b"IHDR" + struct.pack(">IIB4x", width, height, 8),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def mask_picture(mask: Flags) -> bytes:
    """A tile for each unit, best connected first, with a dot for each pixel that it still sees."""
    units = mask.T[np.argsort(-mask.sum(axis=0), kind="stable")]
    tiles = np.where(units, 255, _FAINT).astype(np.uint8).reshape(-1, _TILES_ACROSS, SIDE, SIDE)
    spaced = np.pad(tiles, ((0, 0), (0, 0), (1, 1), (1, 1)))
    return png(spaced.swapaxes(1, 2).reshape(-1, _TILES_ACROSS * (SIDE + 2)))


def pixel_picture(mask: Flags) -> bytes:
    """The darker a pixel, the more weights it has kept."""
    counts = mask.sum(axis=1).reshape(SIDE, SIDE)
    return png((_FAINT + counts * (255 - _FAINT) // max(counts.max(), 1)).astype(np.uint8))
