"""The seccomp filter that shuts the two ways out of the sandbox that no namespace covers: the keyring and vsock."""

import errno
import struct
from dataclasses import dataclass

_LOAD = 0x20
_AND = 0x54
_JUMP_IF_EQUAL = 0x15
_RETURN = 0x06
_NUMBER = 0
_ARCHITECTURE = 4
_FIRST_ARGUMENT = 16  # offsets in what the kernel gives a filter
_ALLOW = 0x7FFF0000
_FAIL_WITH = 0x00050000
_WITHOUT_X32_BIT = 0xBFFFFFFF
_AF_VSOCK = 40
_IO_URING_SETUP = 425  # a ring can open a socket with no system call to filter


@dataclass(frozen=True, slots=True)
class _Calls:
    socket: int
    missing: tuple[int, ...]  # add_key, request_key and keyctl


_GENERIC = _Calls(198, (217, 218, 219))
_BY_ARCHITECTURE = {
    0xC000003E: _Calls(41, (248, 249, 250)),  # x86-64
    0x40000003: _Calls(359, (286, 287, 288)),  # x86
    0xC00000B7: _GENERIC,  # 64-bit Arm
    0x40000028: _Calls(281, (309, 310, 311)),  # Arm
    0xC00000F3: _GENERIC,  # RISC-V
}
_X86 = 0x40000003
_SOCKETCALL = 102
_MAKE_SOCKET = 1


def seccomp_filter() -> bytes:
    """Build the program for bubblewrap's `--seccomp`. A refused call fails as on a kernel that was built without it."""
    program = []
    for architecture, calls in _BY_ARCHITECTURE.items():
        body = [_step(_LOAD, _NUMBER), _step(_AND, _WITHOUT_X32_BIT)]
        for number in (*calls.missing, _IO_URING_SETUP):
            body += _when(number, [_step(_RETURN, _FAIL_WITH | errno.ENOSYS)])
        body += _when(calls.socket, _refusing(_AF_VSOCK))
        if architecture == _X86:  # its older call keeps the family where a filter cannot read it
            body += _when(_SOCKETCALL, _refusing(_MAKE_SOCKET))
        program += [_step(_LOAD, _ARCHITECTURE), *_when(architecture, [*body, _step(_RETURN, _ALLOW)])]
    return b"".join([*program, _step(_RETURN, _ALLOW)])


def _refusing(first_argument: int) -> list[bytes]:
    refusal = _when(first_argument, [_step(_RETURN, _FAIL_WITH | errno.EAFNOSUPPORT)])
    return [_step(_LOAD, _FIRST_ARGUMENT), *refusal, _step(_RETURN, _ALLOW)]


def _when(value: int, steps: list[bytes]) -> list[bytes]:
    return [_step(_JUMP_IF_EQUAL, value, otherwise_skip=len(steps)), *steps]


def _step(code: int, value: int, otherwise_skip: int = 0) -> bytes:
    return struct.pack("=HBBI", code, 0, otherwise_skip, value)
