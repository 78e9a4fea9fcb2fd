from tests.accounts.routes import member
from tests.routes import OPERATORS, Route

ROUTES = {
    "erasure:member": Route(OPERATORS, member),
    "erasure:organisation": Route(OPERATORS),
    "DELETE /members/{member_id}": Route(OPERATORS, member),
    "DELETE /organisation": Route(OPERATORS),
}
