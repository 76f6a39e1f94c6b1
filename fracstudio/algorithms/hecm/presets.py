"""The paper's committee and ours, as recipes for one implementation."""

from dataclasses import dataclass, replace

from fracstudio.algorithms.hecm import experts
from fracstudio.messages import tr


@dataclass(frozen=True)
class Member:
    name: str
    expert: experts.Expert
    context: bool = False
    """Whether the expert sees the context features too."""
    twin: bool = False
    """Whether context is all that sets it apart from another member."""


@dataclass(frozen=True)
class Preset:
    members: tuple[Member, ...]
    gate_shares: tuple[float, ...]
    """The gate's possible shares of the output. The first stands unless another is clearly better."""
    equal_shares: tuple[float, ...] = (0.0,)
    """How far the hierarchy's weights may be pulled toward equal ones."""
    logs: int | None = None
    """Keep this many of the best ranked logs."""
    variance: float | None = None
    """Keep the principal components that hold this share of the variance."""
    log_target: bool = False
    """Whether a skewed, non-negative target is fitted as its logarithm."""

    def members_for(self, context: bool) -> tuple[Member, ...]:
        """Without context features, the members that would only repeat a plain one are left out."""
        return tuple(member for member in self.members if context or not member.twin)


PRESETS = {
    "default": Preset(
        members=(
            Member(tr("Gaussian process"), experts.GaussianProcess()),
            Member(tr("Trend trees"), experts.Trees(trend=0.85)),
            Member(tr("Robust line"), experts.RobustLine()),
            Member(tr("Context Gaussian process"), experts.GaussianProcess(), context=True, twin=True),
            Member(tr("Context trend trees"), experts.Trees(trend=0.7), context=True, twin=True),
            Member(tr("Extra trees"), experts.Trees(), context=True),
        ),
        gate_shares=(0.0, 0.25, 0.5),
        equal_shares=(0.5, 0.0),
        log_target=True,
    ),
    "paper": Preset(
        members=(
            Member(tr("Kernel ridge"), experts.KernelRidge()),
            Member(tr("Support vectors"), experts.SupportVectors()),
            Member(tr("Neural network"), experts.Network()),
        ),
        gate_shares=(0.25, 0.5, 0.75),
        logs=4,
        variance=0.9,
    ),
}
# A whole log has samples enough for one more expert, which carries a trend into rock beyond them.
_BENT_LINE = Member(tr("Bent line"), experts.BentLine(), context=True)
PRESETS["log"] = replace(PRESETS["default"], members=(*PRESETS["default"].members, _BENT_LINE))
