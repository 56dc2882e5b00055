import platform

import pytest

KEYCTL = {"x86_64": 250, "aarch64": 219}


def test_a_vsock_cannot_be_made(sandbox):
    result = sandbox.run("python -Sc 'import socket; socket.socket().close(); socket.socket(socket.AF_VSOCK)'")
    assert "Address family not supported" in result.output


@pytest.mark.skipif(platform.machine() not in KEYCTL, reason="needs the number of keyctl")
def test_the_kernels_keyring_is_missing(sandbox):
    no_operation = f"ctypes.CDLL(None, use_errno=True).syscall({KEYCTL[platform.machine()]}, 9999)"
    program = f"import ctypes, errno; {no_operation}; print(errno.errorcode[ctypes.get_errno()])"
    assert sandbox.output(f"python -Sc '{program}'") == "ENOSYS\n"
