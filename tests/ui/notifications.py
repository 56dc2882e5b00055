"""A desktop's notification server, on D-Bus."""

from typing import Annotated

from dbus_fast.aio import MessageBus
from dbus_fast.annotations import DBusDict, DBusInt32, DBusSignature, DBusStr, DBusUInt32
from dbus_fast.service import ServiceInterface, dbus_method, dbus_signal

NAME = "org.freedesktop.Notifications"
Texts = Annotated[list[str], DBusSignature("as")]


class Desktop(ServiceInterface):
    def __init__(self):
        super().__init__(NAME)
        self.shown = []

    async def serve(self):
        self.bus = await MessageBus().connect()
        self.bus.export("/org/freedesktop/Notifications", self)
        await self.bus.request_name(NAME)

    @dbus_method("GetServerInformation")
    def information(self) -> Annotated[list[str], DBusSignature("ssss")]:
        return ["Desktop", "Tests", "1", "1.2"]

    @dbus_method("GetCapabilities")
    def capabilities(self) -> Texts:
        return ["actions", "body"]

    @dbus_method("Notify")
    def notify(
        self,
        application: DBusStr,
        replaces: DBusUInt32,
        icon: DBusStr,
        title: DBusStr,
        body: DBusStr,
        actions: Texts,
        hints: DBusDict,
        timeout: DBusInt32,
    ) -> DBusUInt32:
        self.shown.append((title, body))
        return len(self.shown)

    @dbus_signal("ActionInvoked")
    def click(self, number) -> Annotated[tuple[int, str], DBusSignature("us")]:
        return number, "default"
