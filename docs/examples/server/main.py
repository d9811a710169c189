"""The Python package. Install it first, as bindings.md says."""

import hitgrid

world = hitgrid.AgentIndex(hitgrid.Agents(x=[0, 3, 5.4, -2], y=[0, 1, 0, 0], body=[0, 0, 0.5, 0]))
cleave = hitgrid.Cast("fan", radius=5, angle=90, caster=0)
for slot in world.query(cleave, sorted=True).slots:
    print("hit", slot)
