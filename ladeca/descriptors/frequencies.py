"""A picture as a sum of waves."""

import cv2
import numpy as np

from ladeca.arrays import Floats
from ladeca.descriptors.descriptor import descriptor
from ladeca.descriptors.histograms import root_shares
from ladeca.descriptors.picture import Picture
from ladeca.descriptors.planes import FAINT, blur, magnitude, pyramid

SIDE = 128
BANDS = 10
FREQUENCIES = np.geomspace(2, 45, BANDS)
"""The middles of the spectrum's bands, half an octave apart, in cycles a picture."""
SPECTRUM, PEAKS = slice(0, BANDS), slice(BANDS, BANDS + 4)

_WINDOW = np.outer(np.hanning(SIDE), np.hanning(SIDE)).astype(np.float32)


def _band_cells() -> list[np.ndarray]:
    """Where each band lies in the upper half of a flattened Fourier transform. The lower half repeats it."""
    cycles = np.abs(np.fft.fftfreq(SIDE, 1 / SIDE))
    radius = np.hypot(cycles[: SIDE // 2, np.newaxis], cycles).ravel()
    radius[SIDE // 2 : SIDE] = 0  # so does the second half of the first row
    return [np.flatnonzero((radius >= middle / 2**0.25) & (radius < middle * 2**0.25)) for middle in FREQUENCIES]


def _gabor_pairs() -> list[list[Floats]]:
    """Even and odd filters for waves of 4 pixels whose crests run at 0, 45, 90 and 135 degrees."""
    pairs = []
    for direction in np.radians([0, 45, 90, 135]):
        filters = [cv2.getGaborKernel((7, 7), 1.6, np.pi / 2 - direction, 4, 1, phase) for phase in (0, np.pi / 2)]
        pairs.append([((wave - wave.mean()) / np.linalg.norm(wave)).astype(np.float32) for wave in filters])
    return pairs


_BAND_CELLS, _GABOR_PAIRS = _band_cells(), _gabor_pairs()


@descriptor(compact=True, linear=True)
def spectrum(picture: Picture) -> Floats:
    """The amplitude in 10 bands, then how far the strongest wave stands out in each of the four finest octaves.

    Amplitudes are multiplied by frequency and given as logarithms (0.25 is a factor of e) about a mean of 0.5.
    So the 1/f spectrum of natural scenes is level.
    """
    plane = np.asarray(cv2.resize(picture.shared(pyramid)[0], (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.float32)
    waves = cv2.dft((plane - plane.mean()) * _WINDOW, flags=cv2.DFT_COMPLEX_OUTPUT)[: SIDE // 2]
    amplitudes = magnitude(waves[..., 0], waves[..., 1]).ravel() + FAINT
    bands = [amplitudes[cells] for cells in _BAND_CELLS]
    means = np.array([band.mean() for band in bands])
    levels = np.log(means * FREQUENCIES)
    peaks = np.log([band.max() for band in bands] / means)[2:].reshape(4, 2).max(axis=1)
    values: Floats = np.concatenate([0.5 + (levels - levels.mean()) / 4, peaks / 4])
    return values.clip(0, 1.5)


@descriptor(compact=True, linear=True)
def gabor_energies(picture: Picture) -> Floats:
    """Root shares of the responses to Gabor filters in four directions, for waves of 8, 16 and 32 pixels.

    Each scale has a third of the whole, so this tells which way fine, middling and broad forms run.
    """
    shares = []
    for plane in picture.shared(pyramid)[1:]:
        waves = plane - blur(plane, 2)
        responses = [[cv2.filter2D(waves, -1, wave) for wave in pair] for pair in _GABOR_PAIRS]
        shares.append(root_shares([cv2.mean(magnitude(*pair))[0] ** 2 for pair in responses]))
    return np.concatenate(shares)
