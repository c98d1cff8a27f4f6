"""Makes the default integer of numpy's wasm wheel 64 bits wide, as it is on a cluster.

numpy names the default integer with a compile-time constant, which on wasm32 is the 32-bit NPY_LONG. Changing the
instructions that use it equals building numpy with another constant, and saves that build. The wheel is pinned by
its hash, so they always lie at the same places. `mpilab_guest/integers.py` does what can be done in Python.
"""

from typing import NamedTuple

MODULE = "numpy._core._multiarray_umath"
CODE_SECTION = 108164

LONG, LONG_LONG = "41 07", "41 09"
INTP_DTYPE, LONG_LONG_DTYPE, UNSIGNED_LONG_LONG_DTYPE = "23 8e 02", "23 a9 02", "23 aa 02"
# `select` on the lowest bit of the type number, which is set for signed integers.
WIDEST_OF_SAME_SIGN = f"{LONG_LONG_DTYPE} {UNSIGNED_LONG_LONG_DTYPE} 20 0c 41 01 71 1b" + " 01" * 20
INTP_OF_SAME_SIGN = (
    f"{INTP_DTYPE} 20 0c 41 02 6b 22 02 41 09 4f 0d 01 1a 23 00 41 d0 84 1b 6a 20 02 41 02 74 6a 28 02 00"
)


class Patch(NamedTuple):
    what: str
    offset: int
    """As `llvm-objdump -d` prints it."""
    old: str
    new: str


PATCHES = [
    Patch("the dtype of a Python -1", 0x915F2, LONG, LONG_LONG),
    Patch("the dtype of other small Python ints", 0x91616, LONG, LONG_LONG),
    Patch("the dtype of a Python int whose value is unknown", 0x91636, LONG, LONG_LONG),
    Patch("a bool array plus a Python int", 0x91662, INTP_DTYPE, LONG_LONG_DTYPE),
    Patch("dtype=int", 0xB73DA, LONG, LONG_LONG),
    Patch("the narrowest dtype of arange", 0xAD6BB, LONG, LONG_LONG),
    Patch("dtype='l'", 0xFA4A0, LONG, LONG_LONG),
    Patch("dtype='L'", 0xFA4F1, "41 88 80 d4 00", "41 8a 80 d4 00"),
    Patch("dtype='n'", 0xFA4E7, "41 96 80 1c", "41 96 80 24"),
    Patch("dtype='p'", 0xFA4A8, "41 87 80 24", "41 89 80 24"),
    Patch("dtype='N' and 'P'", 0xFA4FC, "42 88 80 c4 80 80 81 80 05", "42 8a 80 c4 80 a0 81 80 05"),
    Patch("the buffer format of int32, from 'l' to 'i'", 0x9CED6, "41 ec 00", "41 e9 00"),
    Patch("the buffer format of uint32, from 'L' to 'I'", 0x9CEE6, "41 cc 00", "41 c9 00"),
    Patch("what stands for a Python int while a ufunc picks its loop", 0x10C698, LONG, LONG_LONG),
    Patch("no 32-bit short cut for a ufunc of one Python int", 0x19C7D9, "23 0b", "41 00"),
    Patch("sums and products of bools", 0x1A6BC3, INTP_DTYPE, LONG_LONG_DTYPE),
    Patch("sums and products widen integers of up to 7 bytes", 0x1A6BD1, "41 03", "41 07"),
    Patch("what they widen them to", 0x1A6BD6, INTP_OF_SAME_SIGN, WIDEST_OF_SAME_SIGN),
]


def widen(module: bytes) -> bytes:
    patched = bytearray(module)
    for what, offset, old_text, new_text in PATCHES:
        start, old, new = CODE_SECTION + offset, bytes.fromhex(old_text), bytes.fromhex(new_text)
        if patched[start : start + len(old)] != old or len(new) != len(old):
            raise ValueError(f"the patch for {what} does not fit this numpy")
        patched[start : start + len(old)] = new
    return bytes(patched)
