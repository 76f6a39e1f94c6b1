"""A k-d tree over events, with the two searches that OPTICS needs."""

import numpy as np

from fracstudio.algorithms.st_optics import kernels
from fracstudio.progress import Progress

LEAF_SIZE = 48


class EventTree:
    """Holds places (n, 3) and times (n,); a unit of time counts as `speed` units of length in shaping the tree."""

    def __init__(self, xyz: np.ndarray, time: np.ndarray | None, speed: float, progress: Progress) -> None:
        self.size = len(xyz)
        # Shuffled, because quickselect is slow on some regular orders.
        self.rows = np.random.default_rng(0).permutation(self.size)
        self.points = np.zeros((4, self.size))
        self.points[:3] = xyz[self.rows].T
        if time is not None:
            self.points[3] = time[self.rows]
        levels = (self.size // LEAF_SIZE).bit_length() + 1
        self.spans = np.zeros((2**levels, 2), np.int64)
        self.boxes = np.zeros((2**levels, 8))
        self.spans[1] = 0, self.size
        for level in progress.over(range(levels)):
            kernels.build_level(self.points, self.rows, self.spans, self.boxes, speed, 2**level)

    def kth_neighbours(self, k: int, window: float, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """By row, the distance to the `k`-th nearest event within the time window, and its row.

        An event is its own nearest. With fewer than `k` in the window, the distance is infinite.
        """
        distances, partners = np.full(self.size, np.inf), np.arange(self.size)
        done = 0 if k <= self.size else self.size
        while done < self.size:
            progress.report(done / self.size)
            done = kernels.kth_neighbours(self.points, self.spans, self.boxes, k, window, done, distances, partners)
        places = np.empty_like(self.rows)
        places[self.rows] = np.arange(self.size)
        return distances[places], self.rows[partners[places]]

    def order(self, cores: np.ndarray, eps: float, window: float, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """The OPTICS ordering and, by row, the reachability, given the core distances by row."""
        nodes = len(self.spans)
        keys = self.rows * 2**32 + np.arange(self.size)
        waiting, queue = np.full(self.size, np.inf), np.full((nodes, 3), kernels.NONE)
        kernels.requeue(np.arange(nodes // 2, nodes), nodes // 2, self.spans, keys, waiting.view(np.uint64), queue)
        tree = self.points, self.spans, self.boxes, keys, cores[self.rows]
        ordering, reachability, done = np.empty(self.size, np.int64), np.empty(self.size), 0
        while done < self.size:
            progress.report(done / self.size)
            done = kernels.extend_ordering(*tree, eps, window, waiting, queue, done, ordering, reachability)
        return ordering, reachability
