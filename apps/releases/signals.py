"""Every receiver hears of every release, and ignores those that are not its own."""

from django.dispatch import Signal

# A canary began, moved or ended through `canary`. Sent with `release` and `rollout` inside the transaction, which
# holds the locks of the organisation and the release. `rollout.state` is `failed` after an automatic rollback.
canary_changed = Signal()

# A canary is about to become stable, perhaps days after its gate. Sent with `version`; a receiver may return reasons.
promoting = Signal()
