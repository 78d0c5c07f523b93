"""What all views in the open air share: sky, ground, still water and small figures."""

import cv2
import numpy as np

from ladeca_app.demo.colours import Array, Colour, mix, ramp
from ladeca_app.demo.scene import Motif, Patch, Scene, oval, path, place, soften


def view(scene: Scene, title: str, *keywords: str) -> Motif:
    return Motif(title + scene.light.phrase, (*keywords, scene.light.name))


def sky(scene: Scene, horizon: float) -> float:
    """Paint sky and clouds. Returns the x of the sun or moon."""
    light, patch = scene.light, scene.band(0, horizon + 0.1)
    sun_x = scene.width * (0.5 + scene.side * scene.between(0.08, 0.3))
    sun_y = horizon * (scene.between(0.68, 0.88) if light.name in ("dawn", "dusk") else scene.between(0.25, 0.5))
    x, y = patch.x[:, ::2], patch.y[::2]  # half the size is enough for vapour
    glow = np.exp(-np.hypot((x - sun_x) * 0.7, y - sun_y) * (7 if light.name == "night" else 4))
    air = ramp(y / horizon * 0.68 + glow * 0.42, light.zenith, light.sky, light.horizon, light.glow)

    # Clouds shrink and flatten towards the horizon.
    distance = 1 / (horizon + 0.45 - y)
    flatness = scene.between(1.6, 3.5) if light.name in ("dawn", "dusk") else scene.between(0.9, 1.5)
    u, v = (x - scene.width / 2) * (0.7 + 0.4 * distance), distance * flatness + y
    vapour = scene.noise(u, v, 0.45) + (0.9 if light.name == "storm" else scene.between(-0.7, 0.3))
    sunlit = scene.lit(soften(vapour, 7)) * 2.6 + 0.58 - 0.17 * vapour + 0.45 * glow
    if light.name in ("night", "storm"):
        sunlit = sunlit * (0.4 + glow)
    clouds = ramp(sunlit, light.cloud, mix(light.cloud, light.horizon, 0.55), mix(light.glow, light.horizon, 0.2))
    cover = np.clip(vapour * 2.2, 0, 0.92) * np.clip((horizon - y) * 6 + 0.2, 0, 1)
    size = patch.cover.shape[::-1]
    scene.image[patch.window] = cv2.resize(cv2.blendLinear(clouds, air, cover, 1 - cover), size)
    scene.relief[patch.window] = cv2.resize(soften(vapour.clip(0), 11) * 0.012, size)
    scene.angle[:] = 0.5 * scene.side if light.name == "storm" else 0
    if light.name in ("night", "dawn", "dusk"):
        scene.fill(oval(sun_x, sun_y, 0.055), light.glow, 0.5, blur=0.05)
        scene.fill(oval(sun_x, sun_y, 0.024), mix(light.glow, "fffdf0", 0.6), angle=0)
    return sun_x


def below(scene: Scene, skyline: Array, bottom: float = 1) -> Patch:
    """Everything under a line, which gives a y for each column."""
    patch = scene.band(float(skyline.min()), bottom)
    return patch._replace(cover=np.clip((patch.y - skyline) * scene.rows, 0, 1))


def hills(scene: Scene, horizon: float, height: float) -> None:
    for nearness in (0, 1):
        skyline = horizon - height * (1 - 0.55 * nearness) * (0.6 + 0.3 * scene.noise(scene.x * 1.2, 0, 0.4))
        colour = mix(scene.light.haze, scene.light.dark if nearness else scene.light.horizon, 0.25)
        scene.paint(below(scene, skyline, horizon + 0.01), colour, angle=0.3 - 0.6 * nearness)


def ground(scene: Scene, skyline: Array) -> None:
    """Fields under the shadows of clouds, darkening towards the viewer."""
    light, patch = scene.light, below(scene, skyline)
    depth = np.maximum(patch.y - skyline, 0)
    distance = 1 / (depth + 0.13)
    fields = scene.noise((patch.x - scene.width / 2) * distance * 0.4, distance * 1.1, 0.6)
    snow = light.name == "winter"
    shadow, middle = (light.water, light.haze) if snow else (light.dark, mix(light.leaf, light.dark, 0.4))
    tone = 0.78 + 0.13 * fields - depth / (1.05 - skyline) * (0.15 if snow else 0.5)
    colours = ramp(tone, shadow, middle, light.land, mix(light.land, light.horizon, 0.45))
    scene.paint(patch, colours, angle=0, relief=fields * 0.003 - skyline)


def water(scene: Scene, shore: float, sun_x: float | None = None, swell: float = 0.3) -> None:
    """Water that mirrors all that stands above the shore, the less clearly the higher the swell."""
    light, patch = scene.light, scene.band(shore)
    depth = np.maximum(patch.y - shore, 0)
    distance = 1 / (depth + 0.1)
    ripples = scene.noise((patch.x - scene.width / 2) * distance * 0.9, distance * 4.5, 0.7)
    across = (patch.x + ripples * (0.002 + 0.07 * swell * depth)) * scene.rows
    down = (shore - depth - 0.004 + ripples * swell * 0.2 * depth).clip(0, shore - 0.004) * scene.rows
    mirrored = cv2.remap(scene.image, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    scene.paint(patch, mirrored, angle=0, relief=ripples * depth * 0.015)
    body = ramp(0.7 - depth + 0.2 * ripples, mix(light.water, light.dark, 0.6), light.water)
    scene.paint(patch, body, 0.16 + 0.6 * depth + swell * (0.45 - 0.22 * ripples))
    if sun_x is not None and light.name in ("night", "dawn", "dusk"):
        lane = np.exp(-(((patch.x - sun_x) / (0.035 + 0.25 * depth)) ** 2))
        scene.paint(patch, light.glow, (lane * (ripples + 0.7) - 0.2).clip(0, 0.85))


def figure(scene: Scene, x: float, y: float, size: float, coat: Colour = "8c2f24") -> None:
    body = path("-14,0 -17,-25 -12,-50 -15,-76 0,-84 15,-76 12,-50 18,-25 12,0")
    scene.fill(place(body, x, y, size), mix(coat, scene.light.dark, 0.35))
    scene.fill(oval(x, y - 0.9 * size, 0.085 * size), scene.light.dark)


def birds(scene: Scene, horizon: float) -> None:
    x, y = scene.between(0.2, 0.8) * scene.width, scene.between(0.3, 0.6) * horizon
    for dx, dy in scene.rng.normal(0, (0.09, 0.04), (scene.pick([0, 0, 3, 6]), 2)):
        wings = [(-1, -0.3), (-0.45, -0.45), (0, 0), (0.45, -0.5), (1, -0.4)]
        outline = place(wings, x + dx, y + dy, scene.between(0.007, 0.014), scene.between(-0.4, 0.4))
        scene.line(outline, mix(scene.light.dark, scene.light.haze, 0.4))
