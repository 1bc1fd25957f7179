"""Markup for grids and lines of weights. A template loop takes three times as long over these."""

from collections.abc import Sequence
from html import escape

from markupsafe import Markup

from app.language.formatting import fixed, number

_COLUMNS = 4
_CELL_NAMES = [f"w {row},{column}" for row in range(1, 5) for column in range(1, 5)]
# By cluster. Past eight the palette repeats, and the index beside it tells them apart.
_COLOURS = [f" class=series-{cluster % 8}" for cluster in range(16)]


def matrix(
    values: Sequence[float], clusters: Sequence[int] | None, places: int, known: object = True
) -> Markup:
    """The rows of a 4×4 table, coloured by cluster."""
    texts = {value: fixed(value, places) if known else "·" for value in set(values)}
    if clusters and known:
        cells = [f"<td{_COLOURS[c]}>{texts[v]}" for v, c in zip(values, clusters, strict=True)]
    else:
        cells = [f"<td>{texts[value]}" for value in values]
    rows = ["".join(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
    return Markup(f"<tbody dir=ltr><tr>{'<tr>'.join(rows)}</tbody>")


def weight_boxes(texts: Sequence[str], clusters: Sequence[int] | None, invalid: bool) -> Markup:
    marks = [f"{_COLOURS[c]} data-index={c}" for c in clusters] if clusters else [""] * len(texts)
    box = f"<input type=text dir=ltr name=weights{' aria-invalid=true' if invalid else ''}"
    boxes = [
        f'<span{mark}>{box} aria-label="{name}" value="{escape(text)}"></span>'
        for mark, name, text in zip(marks, _CELL_NAMES, texts, strict=True)
    ]
    return Markup("".join(boxes))


def codebook(centroids: Sequence[float]) -> Markup:
    return Markup(
        "".join(
            f"<li{_COLOURS[index]} data-index={index}>{number(centroid, 4)} "
            for index, centroid in enumerate(centroids)
        )
    )


def number_line(
    weights: Sequence[float], centroids: Sequence[float], clusters: Sequence[int] | None
) -> Markup:
    """SVG for a 320 × 92 view: the weights above a line, and the centroids below it."""
    low, high = min(min(weights), centroids[0]), max(max(weights), centroids[-1])
    scale = 288 / ((high - low) or 1)
    parts = [
        '<path d="M4 44H316"/>',
        f"<text class=end x=4 y=90>{number(low, 2)}</text>",
        f"<text class=end x=316 y=90 text-anchor=end>{number(high, 2)}</text>",
    ]
    for rank, place in enumerate(sorted(range(len(weights)), key=weights.__getitem__)):
        colour = _COLOURS[clusters[place]] if clusters else ""
        x = 16 + (weights[place] - low) * scale
        # Neighbours take different rows, so that equal weights can be counted.
        parts.append(f"<circle{colour} cx={round(x)} cy={35 - rank % 4 * 9} r=4 />")
    # Every other marker hangs lower. Those go first, so that their stems pass behind the rest.
    for index in (*range(1, len(centroids), 2), *range(0, len(centroids), 2)):
        centroid = centroids[index]
        x, drop = 16 + (centroid - low) * scale, 14 + index % 2 * 15
        parts.append(
            f'<g{_COLOURS[index]} transform="translate({x:.0f} 44)">'
            f'<path d="M0-4V{drop}"/><circle cy={drop} r=7.5 /><text y={drop}>{index}</text></g>'
        )
    return Markup("".join(parts))
