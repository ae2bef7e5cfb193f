"""A movement's picture: the start with its arrows, and the end, beside it or below it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from coachkit.drawing.canvas import Box, Canvas, rgb
from health_plan.movements import equipment, scene, skeleton
from health_plan.movements.colour_layer import Layer, plain
from health_plan.movements.library import Arrow, Movement
from health_plan.movements.space import Outline, Vector, hull

ARROW = "#F06A1D"

_LINE, _GROUND, _NEXT = "#1B2F5B", "#E4EAF5", "#8496BA"
_LINE_WIDTH = 1.9  # Half of it shows. This and the rest are centimetres on the figure.
_LIGHT = complex(1.3, 2.1)  # What a shape does not cover when it is moved by this is in shade.
_SHADE, _FAR = 0.87, 0.92
_GAP = 16
_SHORTEST_ARROW = 26
_LARGEST = 2.1  # Pixels a centimetre, so that a curled-up figure is no giant.


def _arrow(movement: Movement, arrow: Arrow) -> Layer:
    view = scene.camera(movement)
    tail, tip = (
        view.seen(skeleton.joint(skeleton.build(pose), arrow["joint"]))
        for pose in (movement.start, movement.end)
    )
    run = (tip - tail) * max(1, _SHORTEST_ARROW / abs(tip - tail))
    tail += complex(*arrow.get("shift", (0, 0)))
    bow = 4j * arrow.get("bow", 0)
    shaft = 1 - 10 / abs(run)
    path = [tail + run * (t + bow * t * (1 - t)) for t in (shaft * n / 12 for n in range(13))]
    ways = [(b - a) / abs(b - a) for a, b in zip(path, [*path[1:], tail + run])]
    left, right = ([at + way * side for at, way in zip(path, ways)] for side in (1.9j, -1.9j))
    head = [path[-1] + ways[-1] * corner for corner in (-6.2j, 11, 6.2j)]
    return plain([[*right, *head, *left[::-1]]], ARROW)


def _ground(movement: Movement) -> Layer:
    """A mat under all that is near the floor in either position."""
    poses = (movement.start, movement.end)
    points = [bone.end for pose in poses for (bone, *_) in skeleton.build(pose).values()]
    for prop in movement.props:
        ends = (*prop.get("rod", ()), *prop.get("slab", ()))
        points += [Vector(*each) for each in ends if not isinstance(each, str)]
        if "plates" in prop:
            start = skeleton.build(movement.start)
            points += [equipment.bar_at(start, way * prop["bar"]) for way in (-1, 1)]
    low = [each for each in points if each.y < 30]
    corners = [Vector(x, 0, z) for x in (-13, 13) for z in (-13, 13)]
    xs, zs = (sorted(getattr(each, axis) for each in low) for axis in "xz")
    spots = [Vector(x, 0, z) + c for x in (xs[0], xs[-1]) for z in (zs[0], zs[-1]) for c in corners]
    view = scene.camera(movement)
    return plain([hull(view.seen(spot) - drop for spot in spots for drop in (0, 2j))], _GROUND)


def _bounds(layers: Iterable[Layer]) -> tuple[complex, complex]:
    """The lower left corner, and the size."""
    points = [point for layer in layers for outline in layer.outlines for point in outline]
    across, up = [each.real for each in points], [each.imag for each in points]
    corner = complex(min(across) - 1, min(up) - 1)
    return corner, complex(max(across) + 1, max(up) + 1) - corner


def _path(outlines: Iterable[Outline]) -> str:
    polygons = ([f"{p.real:.1f} {p.imag:.1f}" for p in each] for each in outlines if len(each) > 2)
    return "".join(f"{first} m {' l '.join(rest)} l h\n" for first, *rest in polygons)


def _ink(colour: str, light: float = 1) -> str:
    """A colour in dimmer light, which is also bluer."""
    red, green, blue = rgb(colour) or ()
    return f"{red * light:.3f} {green * light**0.85:.3f} {blue * light**0.5:.3f}"


def _painted(layers: Sequence[Layer]) -> str:
    """PDF operators, since the canvas's methods cannot clip and are slow over so many points."""
    steps, silhouette = [], ""
    for layer in layers:
        whole, light = _path(layer.outlines), _FAR if layer.far else 1
        fills = [(colour, _path(outlines)) for colour, outlines in layer.fills if outlines]
        lit, shaded = (
            " ".join(f"{_ink(colour, level)} rg {path} f" for colour, path in fills)
            for level in (light, light * _SHADE)
        )
        if not layer.edges:
            steps.append(lit)
            continue
        if not silhouette:  # One line round all of the figure closes the gaps at its joints.
            silhouette = _path(piece for each in layers if each.edges for piece in each.outlines)
            steps.append(f"{silhouette} S")
        there, back = (f"1 0 0 1 {way.real} {way.imag} cm" for way in (_LIGHT, -_LIGHT))
        steps.append(f"{_path(layer.edges)} S q {whole} W n {shaded}")
        steps.append(f"{there} {whole} W n {back} {lit} Q")
    return "\n".join([f"1 j 1 J {_LINE_WIDTH} w {_ink(_LINE)} RG", *steps])


def _lay_over(picture: Canvas, operators: str) -> None:
    """As a form, filled in afterwards: PyMuPDF would compress it, and reread it for each shape."""
    blank = Canvas(picture.width, picture.height)
    form = picture.page.show_pdf_page(picture.page.rect, blank.page.parent)
    picture.page.parent.update_stream(form, operators.encode(), compress=False)


def draw(picture: Canvas, box: Box, movement: Movement, muscles: Collection[str]) -> None:
    """Draw as large as the box allows, about its centre, with these regions of muscle marked."""
    ground = _ground(movement)
    start, end = (
        [ground, *scene.layers(movement, pose, muscles)] for pose in (movement.start, movement.end)
    )
    start += [_arrow(movement, arrow) for arrow in movement.arrows]
    (first, one), (second, other) = _bounds(start), _bounds(end)
    beside = complex(one.real + _GAP + other.real, max(one.imag, other.imag))
    left = min(first.real, second.real)
    width = max((first + one).real, (second + other).real) - left
    above = complex(width, one.imag + _GAP + other.imag)

    def fit(size: complex) -> float:
        return min((box[2] - box[0]) / size.real, (box[3] - box[1]) / size.imag)

    if fit(beside) >= fit(above):
        size, shifts = beside, [-first, one.real + _GAP - second]
        between, way = complex(one.real + _GAP / 2, size.imag * 0.45), 1 + 0j
    else:
        size = above
        shifts = [complex(-left, other.imag + _GAP - first.imag), complex(-left, -second.imag)]
        between, way = complex(width / 2, other.imag + _GAP / 2), -1j
    scale = min(fit(size), _LARGEST)
    origin = complex(box[0] + box[2], 2 * picture.height - box[1] - box[3]) / 2 - size * scale / 2
    operators = ""
    for layers, shift in zip((start, end), shifts):
        at = origin + shift * scale
        matrix = f"{scale:.4f} 0 0 {scale:.4f} {at.real:.2f} {at.imag:.2f} cm"
        operators += f"q {matrix}\n{_painted(layers)}\nQ\n"
    _lay_over(picture, operators)
    chevron = [origin + (between + way * each) * scale for each in (-2 + 5j, 2.5, -2 - 5j)]
    picture.line([(each.real, picture.height - each.imag) for each in chevron], _NEXT, width=3)
