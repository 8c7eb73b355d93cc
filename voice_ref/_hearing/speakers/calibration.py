"""How much each sign in turns.py counts, in log odds. benchmarks/fit_voices.py refits them.

A row of five is the model's views of a player: timbre, likeness, pitch, seat and colour. A row of
four is the timbre and the likeness summed over all players, a constant, and the timbre in a din.
"""

import numpy as np

ALONE = np.array(
    [
        *[10.78, 3.02, 0.35, 11.64, -0.36],  # the whole stretch
        *[1.65, -3.53, -8.37, 1.3],  # the whole stretch
        *[-2.69, -0.21],  # being a stranger, and that in a din
    ]
)
FIRST = np.array(
    [
        *[10.74, 3.28, 0.62, 13.71, -0.83],  # before the cut
        *[-1.45, -4.47, -4.99, -1.05],  # before the cut
        *[-1.41, 1.92, -0.73, 2.04, 1.31],  # just after it
        *[3.17, 0.54, 0.17, 1.53, 0.0],  # towards the end
        *[-0.95, -1.13],  # being a stranger, and that in a din
        *[-5.17, 0.88, 4.32, 0.47, 0.7, 3.04],  # where the cut is
        *[0.08, -0.39],  # the din, and the length of the speech
        *[13.15, -6.42, -8.38, -2.34, 6.38, -14.46],  # the same place on both sides of the cut
        *[0.78, 1.16, 2.89, 2.28, -4.98, -2.07],  # that again, where no room is heard
    ]
)
SECOND = np.array(
    [
        *[6.28, 6.28, 0.06, 9.54, -0.19],  # after the cut
        *[3.42, -3.07, -9.39, -1.64],  # after the cut
        *[1.67, -3.31, -0.32, 2.22, -0.11],  # towards the end
        *[-3.59, -1.5, 0.05, -7.23, 0.2],  # before the cut
        *[-7.24, -0.46],  # being a stranger, and that in a din
    ]
)
