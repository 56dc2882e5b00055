"""The least that a window on Qt, qasync and peewee can be. It prints when it first painted, and its CPU time."""

import asyncio
import json
import time

import peewee
import qasync
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow


class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: painted.done() or painted.set_result([time.time(), time.process_time()]))


peewee.SqliteDatabase(":memory:").connect()
with qasync.QEventLoop(QApplication([])) as loop:
    asyncio.set_event_loop(loop)
    painted, window = loop.create_future(), Window()
    window.setCentralWidget(QLabel("Bare"))
    window.resize(1440, 900)
    window.show()
    print(json.dumps(loop.run_until_complete(painted)), flush=True)
