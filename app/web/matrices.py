"""Markup for grids and lines of weights. A template loop takes three times as long over these."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from app.language.formatting import fixed, number

_COLUMNS = 4
_PALETTE = 8


def matrix(
    values: Sequence[float], clusters: Sequence[int] | None, places: int, known: object = True
) -> Markup:
    """The rows of a 4×4 table, coloured by cluster."""
    if not known:
        cells = ["<td>·"] * len(values)
    elif clusters:
        cells = [
            f"<td class=series-{cluster % _PALETTE}>{fixed(value, places)}"
            for value, cluster in zip(values, clusters, strict=True)
        ]
    else:
        cells = [f"<td>{fixed(value, places)}" for value in values]
    rows = ["".join(cells[start : start + _COLUMNS]) for start in range(0, len(cells), _COLUMNS)]
    return Markup(f"<tbody dir=ltr><tr>{'<tr>'.join(rows)}</tbody>")


def weight_boxes(texts: Sequence[str], clusters: Sequence[int] | None, invalid: bool) -> Markup:
    boxes = []
    for place, text in enumerate(texts):
        row, column = divmod(place, _COLUMNS)
        cluster = clusters[place] if clusters else None
        colour = (
            "" if cluster is None else f" class=series-{cluster % _PALETTE} data-index={cluster}"
        )
        boxes.append(
            f"<span{colour}><input type=text dir=ltr name=weights"
            f' aria-label="w {row + 1},{column + 1}"'
            f' value="{escape(text)}"{" aria-invalid=true" if invalid else ""}></span>'
        )
    return Markup("".join(boxes))


def codebook(centroids: Sequence[float]) -> Markup:
    return Markup(
        "".join(
            f"<li class=series-{index % _PALETTE} data-index={index}>{number(centroid, 4)} "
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
        colour = f" class=series-{clusters[place] % _PALETTE}" if clusters else ""
        x = 16 + (weights[place] - low) * scale
        # Neighbours take different rows, so that equal weights can be counted.
        parts.append(f"<circle{colour} cx={x:.0f} cy={35 - rank % 4 * 9} r=4 />")
    for index, centroid in enumerate(centroids):
        x, drop = 16 + (centroid - low) * scale, 14 + index % 2 * 15
        parts.append(
            f'<g class=series-{index % _PALETTE} transform="translate({x:.0f} 44)">'
            f'<path d="M0-4V{drop}"/><circle cy={drop} r=7.5 /><text y={drop}>{index}</text></g>'
        )
    return Markup("".join(parts))
