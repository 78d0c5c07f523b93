"""The techniques that build a picture from touches of a brush: oils and dots."""

import cv2
import numpy as np

from ladeca.parallel import kernel
from ladeca_app.demo.colours import Array, to_bytes
from ladeca_app.demo.scene import Scene, soften


def oil(scene: Scene) -> Array:
    """Broad strokes along the grain, then ever finer ones where they missed something, under raking light."""
    rng, target = scene.rng, scene.image
    canvas, impasto = target.astype(np.float32), np.zeros_like(scene.relief)
    grain, breadth = scene.grain(), scene.between(0.8, 1.25)
    across, down = (cv2.blur(cv2.Sobel(grain, cv2.CV_32F, dx, 1 - dx).clip(-30, 30), (5, 5)) for dx in (1, 0))
    detail = _detail(target)
    for radius, spacing, least_detail, tolerance in ((5.5, 15, 0, 60), (2.8, 10, 2, 50), (1.4, 5, 9, 45)):
        y, x = _scatter(scene, spacing * breadth, 0.5)
        wanted = detail[y, x] >= least_detail * rng.random(len(x)) * 2
        y, x = y[wanted], x[wanted]
        angle = np.arctan2(-across[y, x], down[y, x]) + rng.normal(0, 0.16, len(x))
        width = radius * breadth * rng.uniform(0.7, 1.3, len(x))
        colours = target[y, x] * rng.normal(1, 0.035, (len(x), 1)) + rng.normal(0, 3, (len(x), 3))
        _lay(scene, canvas, impasto, [x, y, angle, width * rng.uniform(2.2, 4.2, len(x)), width], colours, tolerance)
    restored = np.clip(detail * np.float32(1 / 45) - 0.15, 0, 0.7)  # eyes and rigging need a steadier hand
    painted = cv2.blendLinear(target, to_bytes(canvas), restored, 1 - restored)
    weave = np.sin(scene.x * scene.rows * 2.1) * np.sin(scene.y * scene.rows * 1.9)
    sheen = 1 + 0.065 * scene.lit(impasto) + 0.018 * weave
    return cv2.multiply(painted, cv2.merge([sheen, sheen * 0.985, sheen * 0.935]), dtype=cv2.CV_8U)


def dots(scene: Scene) -> Array:
    """Divided colour: touches of purer hues that mix in the eye, inside a border of their complements."""
    rng, target, size = scene.rng, scene.image.copy(), scene.between(5, 6.8)
    if scene.chance(0.5):
        inner = target[9:-9, 9:-9].copy()
        target = to_bytes((255 - soften(target, 40)) * np.float32(0.35) + np.array([25, 20, 60], np.float32))
        target[9:-9, 9:-9] = inner
    canvas, detail = cv2.blur(target, (3, 3)) * np.float32(0.85) + 30, _detail(target)
    for spacing, least_detail in ((size, 0), (size * 0.55, 13)):
        y, x = _scatter(scene, spacing, 0.27)
        wanted = detail[y, x] >= least_detail
        y, x = y[wanted], x[wanted]
        lab = cv2.cvtColor(target[np.newaxis, y, x] * np.float32(1 / 255), cv2.COLOR_RGB2Lab)[0]
        division = 0.5 if least_detail else 1
        hue = rng.integers(0, 5, len(x)) * (2 * np.pi / 5) + 0.4
        lab[:, 1:] = 1.08 * lab[:, 1:] + division * rng.uniform(3, 15, (len(x), 1)) * np.column_stack(
            [0.8 * np.cos(hue), np.sin(hue)]
        )
        lab[:, 2] += (lab[:, 0] - 58).clip(max=15) * 0.25  # shadows turn blue, and lights yellow
        lab[:, 0] = 7 + 0.94 * lab[:, 0] + division * rng.normal(0, 4, len(x))
        colours = cv2.cvtColor(lab[np.newaxis], cv2.COLOR_Lab2RGB)[0] * 255
        width = spacing * rng.uniform(0.44, 0.58, len(x))
        _lay(scene, canvas, np.zeros_like(scene.relief), [x, y, scene.angle[y, x], width * 1.2, width], colours, 330)
    return to_bytes(canvas)


def _detail(image: Array) -> Array:
    fine = cv2.absdiff(image, cv2.blur(image, (7, 7)))
    return cv2.blur(cv2.cvtColor(fine, cv2.COLOR_RGB2GRAY), (3, 3))


def _scatter(scene: Scene, spacing: float, disorder: float) -> Array:
    """The rows and columns of a shaken honeycomb, in no order."""
    limits = np.array(scene.relief.shape)
    y, x = np.meshgrid(np.arange(0, limits[0], spacing * 0.87), np.arange(0, limits[1], spacing))
    x[:, ::2] += spacing / 2
    points = np.column_stack([y.ravel(), x.ravel()])[scene.rng.permutation(x.size)]
    points += scene.rng.uniform(-disorder, disorder, points.shape) * spacing
    return np.asarray(points.clip(0, limits - 1).astype(np.intp).T)


def _lay(scene: Scene, canvas: Array, impasto: Array, shapes: list[Array], colours: Array, tolerance: float) -> None:
    bristles = np.convolve(scene.rng.uniform(-1, 1, 1025), [0.6, 0.6], "valid")
    _strokes(
        canvas, impasto, scene.image, np.column_stack(shapes), colours.astype(np.float64), bristles, float(tolerance)
    )


@kernel
def _strokes(
    canvas: Array, impasto: Array, target: Array, shapes: Array, colours: Array, bristles: Array, tolerance: float
) -> None:
    """Each shape is x, y, angle, half length and half width. A stroke stops where the target's colour changes."""
    rows, columns = impasto.shape
    for index in range(len(shapes)):
        x, y, angle = int(shapes[index, 0]), int(shapes[index, 1]), shapes[index, 2]
        length, width, cos, sin = shapes[index, 3], shapes[index, 4], np.cos(angle), np.sin(angle)
        across, down = int(np.hypot(length * cos, width * sin)) + 1, int(np.hypot(length * sin, width * cos)) + 1
        for row in range(max(y - down, 0), min(y + down + 1, rows)):
            for column in range(max(x - across, 0), min(x + across + 1, columns)):
                along, aside = ((column - x) * cos + (row - y) * sin) / length, (row - y) * cos - (column - x) * sin
                inside = 1 - along**2 - (aside / width) ** 2
                if inside <= 0:
                    continue
                bristle, change = bristles[int(aside + 40 + index * 37) & 1023], 0.0
                for channel in range(3):
                    change += abs(float(target[row, column, channel]) - float(target[y, x, channel]))
                alpha = min(inside * width * (0.9 + 0.6 * bristle * along), 0.95, 2 - 1.3 * change / tolerance)
                if alpha > 0:
                    for channel in range(3):
                        paint = colours[index, channel] * (1 + 0.025 * bristle)
                        canvas[row, column, channel] += alpha * (paint - canvas[row, column, channel])
                    impasto[row, column] += alpha * (bristle + 1.5 * inside + along - impasto[row, column])
