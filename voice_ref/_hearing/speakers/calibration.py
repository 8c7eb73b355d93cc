"""How much each sign in turns.py counts, in log odds. benchmarks/fit_voices.py refits them.

A row of five is the model's views of a player: timbre, likeness, pitch, seat and colour. A row of
three is the timbre and the likeness summed over all players, and a constant.
"""

import numpy as np

ALONE = np.array(
    [
        *[13.04, 2.49, 0.49, 11.49, -0.75],  # the whole stretch
        *[1.67, -1.85, -6.86],  # the whole stretch
    ]
)
FIRST = np.array(
    [
        *[12.82, 0.93, 0.34, 17.34, -0.87],  # before the cut
        *[-0.11, -3.11, -8.32],  # before the cut
        *[-2.12, 3.37, -0.48, 0.06, 0.82],  # just after it
        *[3.05, 1.31, 0.42, -0.49, -1.02],  # towards the end
        *[-3.4],  # being a stranger
        *[-3.44, 1.49, 4.65, 0.71, 0.98, 1.72],  # where the cut is
    ]
)
SECOND = np.array(
    [
        *[8.79, 3.98, 0.4, 13.89, -0.22],  # after the cut
        *[2.59, -3.49, -4.94],  # after the cut
        *[0.32, -1.56, -0.12, -0.96, 0.08],  # towards the end
        *[-5.68, 0.09, -0.29, -8.49, -0.23],  # before the cut
        *[-3.41],  # being a stranger
    ]
)
