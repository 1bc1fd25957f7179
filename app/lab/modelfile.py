"""The .bonsai file: a sparse network with shared weights. docs/lab.md lays out its bytes."""

import struct
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from app.numerics import bitcoding
from app.numerics.bitcoding import Symbols
from app.numerics.huffman import code_lengths
from app.numerics.network import Floats, Layer, Network, live_units, narrowed, widened
from app.numerics.storage import index_width

Part = Literal["header", "biases", "codebooks", "gaps", "indices", "floats"]
Piece = tuple[Part, bytes]

_MAGIC = b"BNS1"
_MOST_CENTROIDS = 256
_FILLERS = (15, 31, 63, 127, 255)
_LAYER = struct.Struct("<IHB")  # weights, centroids (0: float32 weights), filler (0: no gaps)
_STREAM = struct.Struct("<II")  # symbols, bytes
_LENGTH_CODE = [5] * 32  # a code's length is stored in five bits


def as_stored(network: Network, *, shared: bool) -> Network:
    """Rounds to what the file holds: biases and centroids are float16."""
    return tuple(
        Layer(_halved(weights) if shared else weights, _halved(biases))
        for weights, biases in network
    )


def _halved(values: Floats) -> Floats:
    return values.astype(np.float16).astype(np.float32)


def encode(network: Network, *, huffman: bool = True) -> tuple[bytes, dict[Part, int]]:
    """The file, and the bytes that each part takes. Without `huffman`, codes have one length."""
    pieces = list(_pieces(network, huffman))
    sizes: Counter[Part] = Counter()
    for part, data in pieces:
        sizes[part] += len(data)
    return b"".join(data for _, data in pieces), dict(+sizes)


def _pieces(network: Network, huffman: bool) -> Iterator[Piece]:
    live = live_units(network)
    widths = [flags.size for flags in live]
    yield "header", _MAGIC + struct.pack(f"<B{len(widths)}H", len(widths), *widths)
    yield "header", np.packbits(np.concatenate(live)).tobytes()
    for weights, biases in narrowed(network, live):
        # Unit by unit, so that neighbouring pixels, which tend to survive together, are adjacent.
        flat = weights.T.ravel()
        values = flat[flat != 0]
        centroids = np.unique(values)
        shared = 0 < centroids.size <= _MOST_CENTROIDS and (_halved(centroids) == centroids).all()
        mask = np.packbits(flat != 0).tobytes()
        filler, gaps = _shortest_gaps(mask, huffman) if values.size < flat.size else (0, b"")
        yield "header", _LAYER.pack(values.size, centroids.size if shared else 0, filler)
        yield "biases", biases.astype("<f2").tobytes()
        yield "gaps", gaps
        if shared:
            yield "codebooks", centroids.astype("<f2").tobytes()
            yield "indices", _stream(centroids.searchsorted(values), centroids.size, huffman)
        else:
            yield "floats", values.astype("<f4").tobytes()


@lru_cache(maxsize=12)  # every stage after pruning has the same masks, whatever the bits
def _shortest_gaps(mask: bytes, huffman: bool) -> tuple[int, bytes]:
    positions = np.flatnonzero(np.unpackbits(np.frombuffer(mask, np.uint8)))
    streams = (
        (filler, _stream(bitcoding.gaps_of(positions, filler), filler + 1, huffman))
        for filler in _FILLERS
    )
    return min(streams, key=lambda stream: len(stream[1]))


def _stream(symbols: Symbols, alphabet: int, huffman: bool) -> bytes:
    if huffman:
        lengths = code_lengths(np.bincount(symbols, minlength=alphabet).tolist())
    else:
        lengths = [index_width(alphabet) or 1] * alphabet
    table = bitcoding.pack(np.array(lengths), _LENGTH_CODE)
    data = bitcoding.pack(symbols, lengths)
    return _STREAM.pack(symbols.size, len(data)) + table + data


def decode(data: bytes) -> Network:
    file = BytesIO(data)
    if file.read(len(_MAGIC)) != _MAGIC:
        raise ValueError("This is not a .bonsai file.")
    widths = _read(file, "<u2", file.read(1)[0]).tolist()
    flags = np.unpackbits(_read(file, "u1", _whole_bytes(sum(widths))), count=sum(widths))
    live = np.split(flags.astype(bool), np.cumsum(widths)[:-1])
    layers = (_read_layer(file, rows.sum(), columns.sum()) for rows, columns in pairwise(live))
    return widened(tuple(layers), live)


def _read_layer(file: BytesIO, inputs: int, outputs: int) -> Layer:
    count, centroids, filler = _LAYER.unpack(file.read(_LAYER.size))
    biases = _read(file, "<f2", outputs).astype(np.float32)
    positions = np.arange(count)
    if filler:
        positions = bitcoding.positions_of(_read_stream(file, filler + 1), filler)
    flat = np.zeros(inputs * outputs, np.float32)
    if centroids:
        flat[positions] = _read(file, "<f2", centroids)[_read_stream(file, centroids)]
    else:
        flat[positions] = _read(file, "<f4", count)
    return Layer(flat.reshape(outputs, inputs).T, biases)


def _read_stream(file: BytesIO, alphabet: int) -> Symbols:
    count, size = _STREAM.unpack(file.read(_STREAM.size))
    table = _read(file, "u1", _whole_bytes(alphabet * _LENGTH_CODE[0])).tobytes()
    lengths = bitcoding.unpack(table, _LENGTH_CODE, alphabet).tolist()
    return bitcoding.unpack(_read(file, "u1", size).tobytes(), lengths, count)


def _read(file: BytesIO, kind: str, count: int) -> NDArray[Any]:
    return np.frombuffer(file.read(np.dtype(kind).itemsize * count), kind, count)


def _whole_bytes(bits: int) -> int:
    return (bits + 7) // 8
