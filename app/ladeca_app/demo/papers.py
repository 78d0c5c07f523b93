"""The techniques on paper, washes and line prints, and the mount on which a sheet is scanned."""

import cv2
import numpy as np

from ladeca_app.demo.colours import Array, mix, ramp, rgb, to_bytes
from ladeca_app.demo.scene import Scene, soften


def wash(scene: Scene) -> Array:
    """Watercolour after Bousseau et al. (2006): the pigment's density varies as it flows, pools and settles."""
    x, y = scene.x, scene.y
    tooth = cv2.GaussianBlur(scene.rng.standard_normal(scene.relief.shape, np.float32), (0, 0), 0.8)
    tremor, flow = scene.noise(x * 9, y * 9, 0.6), scene.noise(x * 2.2, y * 3, 0.55)
    across, down = x * scene.rows + 0.6 * tremor + 0.5 * tooth, y * scene.rows + 0.6 * tremor[::-1] + 0.5 * tooth
    image = cv2.remap(cv2.medianBlur(scene.image, 3), across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY).astype(np.float32)

    # Tones are laid as a few flat glazes, and each dries with a darker rim.
    level = (grey + 5 * flow + 3 * tooth) / 36
    step = level - np.floor(level)
    glazes = (step - 0.5) * 14 / (275 - grey) + 0.13 * step**6
    rims = np.clip((soften(grey, 4) - grey) * 0.014, -0.35, 0.25)
    density = 0.84 + glazes + rims + 0.1 * flow + 0.15 * tooth
    inset = _inset(scene) - 14 + 0.4 * tremor + 1.5 * flow + 1.5 * tooth
    density *= np.clip(inset, 0, 1) * (1 + 0.3 * np.exp(-0.4 * np.abs(inset)))

    absorbance = -np.log(np.clip(np.arange(256, dtype=np.float32) / 255 * 0.97 + 0.09, 0, 1))
    parting = 0.035 * flow[::-1]  # warm and cool pigments drift apart
    pigment = cv2.LUT(image, absorbance) * cv2.merge([density * (1 + parting), density, density * (1 - parting)])
    paper = ramp(0.6 + 0.5 * tooth, "efe7d4", "fdf9ee")
    return cv2.multiply(paper, cv2.exp(-pigment), dtype=cv2.CV_8U)


def line_print(scene: Scene) -> Array:
    """An engraving: lines that follow the forms and swell in the shadows, crossed where it is darker still."""
    grey = cv2.cvtColor(scene.image, cv2.COLOR_RGB2GRAY).astype(np.float32)
    black, white = np.percentile(grey[::8, ::8], [1, 94]).tolist()
    tone = (grey - black) / max(white - black, 60)
    shade = np.clip(1 - tone - 0.7 * (tone - soften(tone, 17)), 0, 1)
    shade *= (0.8 if scene.light.name == "night" else 0.58) + 0.22 * shade
    tremor, pitch = scene.noise(scene.x * 12, scene.y * 12, 0.7), scene.between(3.7, 4.4)
    clean: Array = np.ones_like(tone)
    for turn, onset, swell in ((0, 0.03, 0.85), (1, 0.3, 0.9)):
        phase = (scene.grain(turn) + 0.3 * tremor) / pitch
        weight = (shade - onset + 0.02 * tremor) * swell
        line = (weight / 2 - np.abs(phase - np.round(phase))) * pitch + 0.5
        clean *= 1 - np.clip(line, 0, 1) * np.clip(weight * 7, 0, 1)
    contour = (cv2.GaussianBlur(tone, (0, 0), 1.7) - cv2.GaussianBlur(tone, (0, 0), 0.6)) * 13 - 0.2
    outline = cv2.GaussianBlur(cv2.Canny(cv2.blur(scene.image, (3, 3)), 50, 110), (0, 0), 0.55) * np.float32(1 / 230)
    outline *= soften(contour.clip(0, 1), 3) < 0.16  # what is a line already needs no outline
    clean *= 1 - np.clip(np.maximum(contour, outline), 0, 1)
    inset = _inset(scene)
    clean = np.where(inset < 20, 1, clean * 0.96) * np.clip(np.abs(inset - 20) - 0.2, 0.1, 1)
    clean -= 0.09 * (np.abs(inset - 11) < 0.6) + 0.007 * tremor  # the mark of the plate, and the paper's mottle
    ink = scene.pick(["1d1a18", "1d1a18", "33231a", "1c2430", "5a2a1c"])
    return ramp(clean, ink, mix("f6eeda", "eadab8", scene.between(0, 1)))


def mounted(picture: Array, rng: np.random.Generator) -> Array:
    """The picture as a museum scans it: on a grey mount, above a colour bar or a ruler."""
    small = cv2.resize(picture, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA)
    card = rgb(str(rng.choice(["8e8e8c", "3a3a3c", "b9bab8"]))).tolist()
    scan = cv2.copyMakeBorder(small, 40, 88, 56, 56, cv2.BORDER_CONSTANT, value=card)
    bar = scan[-54:-26, 70:358]
    if rng.random() < 0.5:
        patches = "1f3f94 00a0dc 009a4e ffe600 e0262c d8268c ffffff c4c4c4 808080 484848 141414 f4f4f4"
        bar[:] = to_bytes(np.array([[rgb(patch) for patch in patches.split()]])).repeat(24, axis=1)
    else:
        bar[:] = 240
        bar[:7, 4::4] = bar[:15, 4::20] = 20
    return scan


def _inset(scene: Scene) -> Array:
    """Each pixel's distance from the edge of the sheet."""
    return np.asarray(
        np.minimum(np.minimum(scene.x, scene.x[:, ::-1]), np.minimum(scene.y, scene.y[::-1])) * scene.rows
    )
