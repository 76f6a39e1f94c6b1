"""The loops of ST-OPTICS, over a k-d tree that is also the priority queue.

The tree is implicit: node 1 is the root, the children of node i are 2i and 2i + 1, and the second half of the
nodes are leaves. `points` (n, 4) are in tree order, `spans` (nodes, 2) are ranges of them, and `boxes` (nodes, 8)
hold the least and the greatest x, y, z and t. An unknown time is NaN, and lies within every window.
"""

import numpy as np
from numba import njit

STACK = 128
WORK_PER_CALL = 4_000_000
"""Nodes and points visited before a kernel returns, so that its caller can report and cancel."""


@njit(nogil=True, cache=True)
def _partition(points: np.ndarray, rows: np.ndarray, low: int, high: int, middle: int, axis: int) -> None:
    """Quickselect: put the median of points[low : high + 1] at `middle`."""
    while low < high:
        pivot, i, j = points[middle, axis], low, high
        while i <= j:
            while points[i, axis] < pivot:
                i += 1
            while points[j, axis] > pivot:
                j -= 1
            if i <= j:
                rows[i], rows[j] = rows[j], rows[i]
                for k in range(4):
                    points[i, k], points[j, k] = points[j, k], points[i, k]
                i += 1
                j -= 1
        if j < middle:
            low = i
        if middle < i:
            high = j


@njit("void(f8[:, ::1], i8[::1], i8[:, ::1], f8[:, ::1], f8, i8)", nogil=True, cache=True)
def build_level(
    points: np.ndarray, rows: np.ndarray, spans: np.ndarray, boxes: np.ndarray, speed: float, first: int
) -> None:
    """Bound the nodes `first` to 2 `first`, and halve each along its longest side; `speed` turns time to length."""
    for node in range(first, 2 * first):
        start, end = spans[node, 0], spans[node, 1]
        axis, longest = 0, 0.0
        for k in range(4):
            low, high, unknown = np.inf, -np.inf, False
            for i in range(start, end):
                if np.isnan(points[i, k]):
                    unknown = True
                else:
                    low, high = min(low, points[i, k]), max(high, points[i, k])
            boxes[node, k], boxes[node, 4 + k] = (-np.inf, np.inf) if unknown else (low, high)
            side = (high - low) * (speed if k == 3 else 1.0)
            if side > longest:
                axis, longest = k, side
        if 2 * node < len(spans):
            middle = (start + end) // 2
            _partition(points, rows, start, end - 1, middle, axis)
            spans[2 * node, 0], spans[2 * node, 1] = start, middle
            spans[2 * node + 1, 0], spans[2 * node + 1, 1] = middle, end


@njit(nogil=True, cache=True, inline="always")
def _to_box(points: np.ndarray, p: int, boxes: np.ndarray, node: int, window: float) -> float:
    """The squared distance to a node; infinite if it is outside the time window."""
    total = 0.0
    for k in range(3):
        gap = max(boxes[node, k] - points[p, k], points[p, k] - boxes[node, 4 + k], 0.0)
        total += gap * gap
    apart = (boxes[node, 3] - points[p, 3] > window) | (points[p, 3] - boxes[node, 7] > window)
    return np.inf if apart else total


@njit(nogil=True, cache=True, inline="always")
def _to_point(points: np.ndarray, p: int, q: int, window: float) -> float:
    """The squared distance to a point; infinite if it is outside the time window."""
    x, y, z = points[p, 0] - points[q, 0], points[p, 1] - points[q, 1], points[p, 2] - points[q, 2]
    return np.inf if abs(points[p, 3] - points[q, 3]) > window else x * x + y * y + z * z


@njit(nogil=True, cache=True, inline="always")
def _rounded(distance: float) -> float:
    """To 15 decimals, as scikit-learn has it: ties must fall the same way."""
    return np.rint(distance * 1e15) / 1e15


@njit("i8(f8[:, ::1], i8[:, ::1], f8[:, ::1], i8, f8, i8, f8[::1], i8[::1])", nogil=True, cache=True)
def kth_neighbours(
    points: np.ndarray,
    spans: np.ndarray,
    boxes: np.ndarray,
    k: int,
    window: float,
    start: int,
    distances: np.ndarray,
    partners: np.ndarray,
) -> int:
    """Find the `k`-th nearest of each point from `start`, itself included. Returns where to go on."""
    stack, best, which = np.empty(STACK, np.int64), np.empty(k), np.empty(k, np.int64)
    work, p = 0, start
    while p < len(points) and work < WORK_PER_CALL:
        for slot in range(k):
            best[slot], which[slot] = np.inf, p
        stack[0], top = 1, 1
        while top:
            top -= 1
            node = stack[top]
            work += 1
            if _to_box(points, p, boxes, node, window) >= best[k - 1]:
                continue
            if 2 * node < len(spans):
                left = _to_box(points, p, boxes, 2 * node, window) <= _to_box(points, p, boxes, 2 * node + 1, window)
                stack[top], stack[top + 1] = 2 * node + left, 2 * node + 1 - left
                top += 2
                continue
            for q in range(spans[node, 0], spans[node, 1]):
                squared, slot = _to_point(points, p, q, window), k - 1
                if squared < best[slot]:
                    while slot and best[slot - 1] > squared:
                        best[slot], which[slot] = best[slot - 1], which[slot - 1]
                        slot -= 1
                    best[slot], which[slot] = squared, q
                work += k - slot
        distances[p], partners[p] = np.sqrt(best[k - 1]), which[k - 1]
        p += 1
    return p


@njit(nogil=True, cache=True, inline="always")
def _earlier(p: int, q: int, rows: np.ndarray, waiting: np.ndarray) -> int:
    """Which of two waiting points comes first: the nearer, then the lower row. -1 is no point."""
    if p < 0 or q < 0:
        return max(p, q)
    return q if waiting[q] < waiting[p] or (waiting[q] == waiting[p] and rows[q] < rows[p]) else p


@njit("void(i8[::1], i8, i8[:, ::1], i8[::1], f8[::1], i8[::1], f8[::1])", nogil=True, cache=True)
def requeue(
    nodes: np.ndarray,
    count: int,
    spans: np.ndarray,
    rows: np.ndarray,
    waiting: np.ndarray,
    heads: np.ndarray,
    worst: np.ndarray,
) -> None:
    """Renew `heads` (a node's next point) and `worst` (its greatest reachability) for nodes listed parents first.

    `waiting` is the reachability of the points that are not yet ordered, and -1 for the others.
    """
    for i in range(count - 1, -1, -1):
        node = nodes[i]
        if 2 * node < len(spans):
            heads[node] = _earlier(heads[2 * node], heads[2 * node + 1], rows, waiting)
            worst[node] = max(worst[2 * node], worst[2 * node + 1])
            continue
        head, high = -1, -1.0
        for q in range(spans[node, 0], spans[node, 1]):
            if waiting[q] >= 0:
                head, high = _earlier(head, q, rows, waiting), max(high, waiting[q])
        heads[node], worst[node] = head, high


@njit(
    "i8(f8[:, ::1], i8[:, ::1], f8[:, ::1], i8[::1], f8[::1], f8, f8, f8[::1], i8[::1], f8[::1], i8, i8[::1], f8[::1])",
    nogil=True,
    cache=True,
)
def extend_ordering(
    points: np.ndarray,
    spans: np.ndarray,
    boxes: np.ndarray,
    rows: np.ndarray,
    cores: np.ndarray,
    eps: float,
    window: float,
    waiting: np.ndarray,
    heads: np.ndarray,
    worst: np.ndarray,
    done: int,
    ordering: np.ndarray,
    reachability: np.ndarray,
) -> int:
    """Order more points, and return how many are done. `ordering` and `reachability` speak of rows.

    A node is skipped when none of its points can come nearer, so a large `eps` stores nothing and costs little.
    """
    visited, work = np.empty(len(spans), np.int64), 0
    while done < len(points) and work < WORK_PER_CALL:
        p = heads[1]
        ordering[done], reachability[rows[p]], waiting[p] = rows[p], waiting[p], -1.0
        done += 1
        core = cores[p]
        least = _rounded(core)
        visited[0], count, i = 1, 1, 0
        while i < count:
            node = visited[i]
            i += 1
            if 2 * node < len(spans):
                for child in range(2 * node, 2 * node + 2):
                    wanted = spans[child, 0] <= p < spans[child, 1]
                    if not wanted and least < worst[child]:
                        squared = _to_box(points, p, boxes, child, window)
                        wanted = squared <= eps * eps and np.sqrt(squared) <= worst[child] * (1 + 1e-14) + 1e-15
                    if wanted:
                        visited[count] = child
                        count += 1
                continue
            for q in range(spans[node, 0], spans[node, 1]):
                if least < waiting[q]:
                    squared = _to_point(points, p, q, window)
                    if squared <= eps * eps:
                        waiting[q] = min(waiting[q], _rounded(max(np.sqrt(squared), core)))
        requeue(visited, count, spans, rows, waiting, heads, worst)
        work += 8 * count
    return done
