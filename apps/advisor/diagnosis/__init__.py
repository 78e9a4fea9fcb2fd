"""Why a metric moved: whether it really did, and which plans and factors moved it."""
