"""A file's identity and size, without asking for its times.

Once a file's times have been asked for, Linux 6.13 and later record the next change to the nanosecond, and
the sync after it must write the inode too. For the write-ahead log, that is a tenth of a command.
"""

import ctypes
import os
import struct
import sys

_HERE = -100
_NUMBER_AND_SIZE = 0x300
_RESULT = ctypes.c_char * 256
_fields = struct.Struct("=I28xQQ88xII").unpack_from
"""Of `struct statx`: its mask, inode, size, and the device's major and minor numbers."""

_statx = getattr(ctypes.CDLL(None), "statx", None) if sys.platform == "linux" else None


def size_if_same(path: bytes, identity: tuple[int, int] | None) -> int | None:
    """None if the path does not lead to this device and inode, or the system cannot say so."""
    if _statx is None or _statx(_HERE, path, 0, _NUMBER_AND_SIZE, result := _RESULT()):
        return None
    size: int
    known, inode, size, major, minor = _fields(result)
    is_same = known & _NUMBER_AND_SIZE == _NUMBER_AND_SIZE and (os.makedev(major, minor), inode) == identity
    return size if is_same else None
