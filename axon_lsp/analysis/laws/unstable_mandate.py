"""A mandate's gains lie outside the band that its `stability` sets.

The sum `kp + ki + kd` is above the drift bound `D`, and below `1 / L`. With no `L`, or 0, there is no ceiling.

Bad:
```axon
mandate Terse { constraint: "Under 50 words." pid { kp: 0.2 } stability { D: 0.4 L: 0.5 } }
```
Good:
```axon
mandate Terse { constraint: "Under 50 words." pid { kp: 1.2 } stability { D: 0.4 L: 0.5 } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("unstable-mandate", Severity.ERROR, __doc__)


@CODE.check("mandate")
def band(mandate: Node, _scope: Scope) -> Iterator[Finding]:
    stability = mandate.field("stability")
    if stability is None:
        return
    fields = (field for item in mandate.fields for field in (item.fields if item.text == "pid" else [item]))
    gains = {f.text: float(v.text) for f in fields for v in f.all("value") if v.token in ("INT", "FLOAT")}
    if "kp" not in gains:
        yield CODE.at(key_of(stability), "`stability` bounds the gains, but there is no `kp`. Add one.")
        return
    total = gains["kp"] + gains.get("ki", 0) + gains.get("kd", 0)
    drift, lipschitz = stability.number_of("drift_bound"), stability.number_of("lipschitz")
    if drift is not None and total <= drift:
        message = f"The gains add up to {total:g}, which has to be above this bound. Raise them, or lower it."
        yield CODE.at(stability.values("drift_bound")[0], message)
    if lipschitz and lipschitz > 0 and total >= 1 / lipschitz:
        message = f"The gains add up to {total:g}, which has to be below 1 / L = {1 / lipschitz:g}. Lower them, or `L`."
        yield CODE.at(stability.values("lipschitz")[0], message)
