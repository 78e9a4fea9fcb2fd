from apps.accounts.models import Owned


class Shelf(Owned):
    pass


class RecallReport(Owned):
    pass
