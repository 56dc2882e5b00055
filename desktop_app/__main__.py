import sys

from desktop_app.common import socket_maker


def main() -> None:
    if len(sys.argv) == 3 and sys.argv[1] == socket_maker.COMMAND:
        socket_maker.main(sys.argv[2])
        return
    from desktop_app.cli import main as command_line

    command_line.main()


if __name__ == "__main__":
    main()
