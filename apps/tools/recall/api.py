from ninja import Router

from apps.accounts.access import Key
from apps.accounts.models import Role

router = Router(auth=Key(Role.OPERATOR), tags=["tools"])
