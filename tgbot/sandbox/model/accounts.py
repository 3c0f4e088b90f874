"""A person as chats know them. What they can do is in `people`."""

from ..protocol.wire import Json


class Account:
    def __init__(self, user: Json) -> None:
        self.user = user
        self.id: int = user["id"]
        self.name: str = f"{user['first_name']} {user.get('last_name', '')}".strip()
        self.deleted = False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} {self.name}>"
